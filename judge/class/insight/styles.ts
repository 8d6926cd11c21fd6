/** On top of those of a report. */
export const CLASS_STYLES = `
h3 { margin: 1.5rem 0 .5rem; font-size: 1.05rem; }
.exercise { margin-top: 2.5rem; border-bottom: 2px solid var(--line); font-size: 1.4rem; }
nav a { background: var(--page); }
.facts { display: flex; flex-wrap: wrap; gap: .25rem 2rem; margin: .75rem 0 0; }
header .facts div { display: block; }
.facts dt { color: var(--muted); font-size: .875rem; }
.facts dd { margin: 0; font-size: 1.4rem; font-weight: 700; }
.attention, .suspect { border-left: 4px solid var(--warn); }
.attention ul { margin: .4rem 0; padding-left: 1.2rem; }
.histogram { display: flex; gap: .3rem; margin: 0; padding: 0; list-style: none; text-align: center; }
.histogram li { flex: 1; min-width: 0; font-size: .875rem; white-space: nowrap; }
.histogram svg { display: block; width: 100%; height: 5rem; fill: var(--link); border-bottom: 1px solid var(--line); }
.histogram .apart { flex: 0 0 clamp(2.2rem, 8%, 5rem); white-space: normal; overflow-wrap: normal; color: var(--muted); }
.histogram .apart svg { fill: var(--muted); }
.histogram .apart + :not(.apart) { margin-left: .6rem; }
.course { margin: 0; }
figcaption { text-align: center; font-size: .875rem; }
.head { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline; }
.head h4 { flex: 1 1 20rem; margin: 0; font-size: 1.05rem; }
.head h4 code { padding: .1em .3em; border-radius: 4px; background: var(--page); font-size: .9em; }
.head h4 small { font-weight: 400; }
.group > details { margin-top: .4rem; }
.group > .item { margin: 0; padding: 0; border: 0; }
.group > .item > summary, .code h2 { display: none; }
.paste pre { user-select: all; white-space: pre; overflow-x: auto; }
.who { display: flex; flex-wrap: wrap; gap: .1rem 1rem; margin: .4rem 0; padding: 0; list-style: none; }
.rates summary { padding: .3rem 0; }
.rates table { table-layout: fixed; margin-bottom: .5rem; font-size: .875rem; }
.rates th, .rates td { padding: .15rem .4rem; }
.rates th { width: 7.5rem; padding-left: 1rem; font-weight: 400; }
.rates td { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.rates td:nth-child(3) { width: 22%; }
.rates td:last-child { width: 7.5rem; text-align: right; }
.rates progress::-webkit-progress-value { background: var(--bad); }
.rates progress::-moz-progress-bar { background: var(--bad); }
.pair > summary { display: flow-root list-item; }
.sides { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 1rem; }
.side h3 { margin: .6rem 0 0; padding-bottom: .2rem; border-bottom: 1px solid var(--line); font-size: 1rem; }
.side .listing { padding-left: 2.8em; font-size: .8rem; }
.side .same { background: var(--warn-soft); box-shadow: inset 3px 0 var(--warn); }
.side [data-passage]::before { content: attr(data-passage); float: right; margin-left: .4em; padding: 0 .5em; border-radius: 0 0 0 6px; background: var(--warn); color: var(--card); font-weight: 700; }
.side .fold { display: block; color: var(--muted); }
.scroll { max-height: 75vh; padding: 0; overflow: auto; }
/* A shadow shows on a side that has more. At the end, the layers that scroll along cover it. */
.card.scroll { background: linear-gradient(var(--card) 0 0) bottom / 100% 1rem no-repeat local, linear-gradient(var(--card) 0 0) right / 1rem 100% no-repeat local, linear-gradient(#8880, #8885) bottom / 100% 1rem no-repeat, linear-gradient(90deg, #8880, #8885) right / 1rem 100% no-repeat var(--card); }
#students thead th { position: sticky; top: 0; padding: 0; background: var(--card); box-shadow: 0 1px var(--line); }
#students { font-size: .9rem; overflow-wrap: normal; }
#students td, #students tbody th { padding: .3rem .6rem; border-top: 1px solid var(--line); font-weight: 400; vertical-align: top; }
#students td { white-space: nowrap; }
#students tbody th { min-width: 9rem; overflow-wrap: anywhere; }
#students td.remark { white-space: normal; overflow-wrap: anywhere; color: var(--muted); }
#students td.remark:not(:empty) { min-width: 14rem; }
#students tbody tr:hover { background: var(--page); }
#students button { width: 100%; padding: .5rem .6rem; border: 0; background: none; color: inherit; font: inherit; font-size: .8rem; text-align: inherit; cursor: pointer; white-space: nowrap; }
#students .part button { min-width: 5.5rem; white-space: normal; }
#students button:hover { color: var(--link); }
#students button::after { content: "↕"; color: var(--muted); }
#students th.number button { padding-left: 0; }
#students [aria-sort="ascending"] button::after { content: "↑"; color: var(--link); }
#students [aria-sort="descending"] button::after { content: "↓"; color: var(--link); }
.number { text-align: right; font-variant-numeric: tabular-nums; }
@media print { .scroll { max-height: none; } }
@media (max-width: 40rem) {
  .sides { display: block; }
  .facts { gap: .25rem 1.2rem; } .facts dd { font-size: 1.15rem; }
  .histogram { gap: .15rem; } .histogram li { font-size: .7rem; }
  .rates td:nth-child(2) { display: none; }
  .rates td:nth-child(3) { width: auto; }
}
`;
