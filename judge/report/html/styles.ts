/** Colours, type and plain elements, for every page. */
export const BASE_STYLES = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2128; --muted: #57606a; --line: #d5dae0;
  --link: #0b57c9; --good: #146c2e; --good-soft: #e7f7eb; --good-mark: #aee8bd; --bad: #b3202c; --bad-soft: #fdecec;
  --bad-mark: #f9bcbc; --warn: #7a5200; --warn-soft: #fff5d6; --keyword: #8030c0; --mono: ui-monospace, Menlo, Consolas, monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --card: #181d24; --text: #e4e9ef; --muted: #9ca7b3; --line: #343c46; --link: #7db7ff;
    --good: #66d485; --good-soft: #142b1c; --good-mark: #1f5c33; --bad: #ff9291; --bad-soft: #361a1d; --bad-mark: #7a2a2f;
    --warn: #eec35c; --warn-soft: #322811; --keyword: #d2a8ff; }
}
* { box-sizing: border-box; }
body { max-width: 66rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 2rem 0 .6rem; font-size: 1.15rem; }
p { margin: .6rem 0; }
a { color: var(--link); }
:focus-visible { outline: 3px solid var(--link); outline-offset: -2px; border-radius: 6px; }
pre, code { font-family: var(--mono); font-size: .875rem; tab-size: 4; }
pre { margin: .4rem 0; padding: .5rem .75rem; border-radius: 6px; background: var(--page); white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; }
th { text-align: left; }
summary { cursor: pointer; }
progress { display: block; width: 100%; height: .5rem; appearance: none; border: 0; border-radius: 1rem; overflow: hidden; background: var(--line); }
progress::-webkit-progress-bar { background: var(--line); }
progress::-webkit-progress-value { background: var(--good); }
progress::-moz-progress-bar { background: var(--good); }
.card { margin: .75rem 0; padding: .75rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); } .muted { color: var(--muted); }
@media (max-width: 40rem) { body { padding: 1rem .5rem 2rem; } .card { padding: .6rem; } }
`;

export const REPORT_STYLES = `
header div { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline; }
.score { margin: 0; font-size: 1.6rem; font-weight: 700; }
.score small { font-size: 1rem; font-weight: 400; }
nav ul { display: flex; flex-wrap: wrap; gap: .4rem; margin: .9rem 0 .25rem; padding: 0; list-style: none; }
nav a { display: block; padding: .25rem .75rem; border-radius: 1rem; text-decoration: none; background: var(--good-soft); }
nav a.bad { background: var(--bad-soft); }
nav a:hover { text-decoration: underline; }
.tab { padding: 0; }
.tab > summary { padding: .65rem 1rem; }
.tab > p { margin: 0; padding: 0 1rem .65rem; }
.tab h3 { display: inline; margin-right: .5rem; font-size: 1.05rem; }
.tally { float: right; margin-left: 1rem; color: var(--muted); }
.item { clear: both; padding: 0 1rem; border-top: 1px solid var(--line); }
.item[open] { padding-bottom: .6rem; }
.item > summary { padding: .5rem 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.item > summary code { margin-left: .4rem; color: var(--muted); }
.item[open] > summary code { display: none; }
.message { white-space: pre-wrap; }
.message code { padding: .1em .3em; border-radius: 4px; background: var(--page); }
.call { border-left: 3px solid var(--line); }
.call.failed { border-color: var(--bad); font-weight: 600; }
.label { margin: .5rem 0 0; color: var(--muted); font-size: .875rem; }
.diff { margin: .5rem 0; table-layout: fixed; font-size: .875rem; border: 1px solid var(--line); }
.diff caption { text-align: left; color: var(--muted); }
.diff th, .diff td { padding: .1rem .6rem; vertical-align: top; }
.diff th { border-bottom: 1px solid var(--line); }
.diff td { font-family: var(--mono); white-space: pre-wrap; tab-size: 4; }
.diff td > span { display: inline-block; text-indent: 0; }
.diff td:empty::after { content: " "; }
.diff tr > * + * { border-left: 1px solid var(--line); }
.diff .fold { text-align: center; font-family: inherit; color: var(--muted); background: var(--page); }
.want { background: var(--good-soft); } .got { background: var(--bad-soft); }
mark { color: inherit; border-radius: 2px; text-decoration: underline; }
.want mark { background: var(--good-mark); } .got mark { background: var(--bad-mark); }
.file h3 { margin: 0 0 .5rem; font: 600 .95rem var(--mono); }
.listing { margin: 0; padding-left: 3.5em; font: .875rem/1.6 var(--mono); tab-size: 4; }
.listing li { padding-left: .5em; white-space: pre-wrap; min-height: 1.6em; }
.listing li::marker { content: counter(list-item) " "; color: var(--muted); }
.listing li:target { outline: 2px solid var(--link); }
.listing .faulty { background: var(--bad-soft); }
.listing [aria-current] { background: var(--warn-soft); box-shadow: inset 3px 0 var(--warn), 0 0 0 1px var(--warn); scroll-margin: 3rem 0; }
.cause { margin: .6rem 0; padding: .05rem .75rem .3rem; border-left: 3px solid var(--bad); border-radius: 0 6px 6px 0; background: var(--bad-soft); }
.cause pre { overflow-x: auto; white-space: pre; }
.variables { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: .1rem .75rem; margin: .3rem 0; font: .875rem/1.5 var(--mono); }
.variables dt { font-weight: 600; }
.variables dd { margin: 0; }
.variables .new { background: var(--warn-soft); text-decoration: underline dotted; }
.stepping { display: grid; grid-template-columns: minmax(0, 1fr) 21rem; gap: 0 .75rem; align-items: start; }
#replay { position: sticky; top: .5rem; order: 1; max-height: calc(100vh - 1.5rem); overflow-y: auto; }
#replay h3 { margin: 0; font-size: 1rem; }
#replay .call { max-height: 6rem; overflow-y: auto; }
.controls { display: flex; flex-wrap: wrap; gap: .4rem; }
.controls button { padding: .3rem .6rem; font: inherit; font-size: .875rem; }
.controls input { width: 100%; margin: .3rem 0; }
.keys { margin: 0; font-size: .8rem; }
@media (max-width: 52rem) {
  .stepping { display: block; }
  #replay { top: 0; z-index: 1; height: 45vh; }
  .keys { display: none; }
  .listing [aria-current] { scroll-margin-top: 50vh; }
}
.note { margin: .3rem 0; padding: .3rem .6rem; border-left: 3px solid var(--link); background: var(--page); font: .9rem/1.4 system-ui, sans-serif; white-space: pre-wrap; }
.note.error { border-color: var(--bad); background: var(--bad-soft); }
.note.warning { border-color: var(--warn); background: var(--warn-soft); }
.note a { color: inherit; }
.k { color: var(--keyword); } .s { color: var(--good); } .n { color: var(--link); } .c { color: var(--muted); font-style: italic; }
footer { margin-top: 1.5rem; font-size: .875rem; }
@media (max-width: 40rem) {
  .tab > summary, .tab > p, .item { padding-left: .6rem; padding-right: .6rem; }
  .tally { float: none; display: block; margin-left: 1rem; font-size: .875rem; }
  .diff td, .diff tbody tr { display: block; }
  .diff, .diff caption, .diff tbody, .diff thead { display: block; }
  .diff thead { border-bottom: 1px solid var(--line); }
  .diff caption { padding: .1rem .6rem 0; }
  .diff th, .diff tr > * + * { border: 0; }
  .diff td { padding-left: calc(.6rem + 2ch); }
  .diff .want, .diff .got { text-indent: -2ch; }
  .diff .none, .diff .same td + td { display: none; }
  .want::before, .diff th:first-child::before { content: "- "; }
  .got::before, .diff th:last-child::before { content: "+ "; }
  .listing { padding-left: 2.5em; }
}
`;
