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
.histogram svg { display: block; width: 100%; height: 8rem; fill: var(--link); border-bottom: 1px solid var(--line); }
figcaption { text-align: center; font-size: .875rem; }
.head { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline; }
.head h4 { margin: 0; font-size: 1.05rem; }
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
.scroll { padding: 0; overflow-x: auto; }
#students { font-size: .9rem; overflow-wrap: normal; }
#students td, #students tbody th { padding: .3rem .6rem; border-top: 1px solid var(--line); font-weight: 400; vertical-align: top; }
#students td { white-space: nowrap; }
#students tbody th { min-width: 9rem; overflow-wrap: anywhere; }
#students td.remark { white-space: normal; overflow-wrap: anywhere; color: var(--muted); }
#students td.remark:not(:empty) { min-width: 14rem; }
#students tbody tr:hover { background: var(--page); }
#students button { width: 100%; padding: .5rem .6rem; border: 0; background: none; color: inherit; font: inherit; font-size: .8rem; text-align: inherit; cursor: pointer; white-space: nowrap; }
#students button:hover { color: var(--link); }
#students button::after { content: "↕"; color: var(--muted); }
#students th.number button { padding-left: 0; }
#students [aria-sort="ascending"] button::after { content: "↑"; color: var(--link); }
#students [aria-sort="descending"] button::after { content: "↓"; color: var(--link); }
.number { text-align: right; font-variant-numeric: tabular-nums; }
@media (max-width: 40rem) {
  .histogram { gap: .15rem; } .histogram li { font-size: .75rem; }
  .rates td:nth-child(2) { display: none; }
  .rates td:nth-child(3) { width: auto; }
}
`;
