import { clip, listSome } from '../../function/message.ts';
import type { Change } from './changes.ts';
import type { Report, XrReport } from './report.ts';
import { titleOf } from './stored.ts';

const MAX_FIELDS = 12;
const MAX_IGNORED = 5;
const INDENT = ' '.repeat(11);

/** One line, without the characters by which a file's text could steer a terminal or reverse what it shows. */
export function printable(text: string): string {
  return clip(text.replace(/\p{Bidi_Control}/gu, ''));
}

export function formatJson(report: Report): string {
  // JSON.stringify escapes only the first 32 control characters.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(report, null, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, escape)}\n`;
}

export function formatText({ live, totals, outage, xrs, ignored }: Report): string {
  const { add, change, delete: deleted, leave } = totals;
  const isQuiet = ({ changes, urls, exposure, warnings, skippedSteps }: XrReport): boolean =>
    !exposure && changes.length + urls.length + warnings.length + skippedSteps.length === 0;
  const quiet = xrs.filter(isQuiet).map(titleOf);
  return [
    ...xrs.filter((xr) => !isQuiet(xr)).flatMap((xr) => [...linesOf(xr), '']),
    ...(quiet.length > 0 ? [printable(`No change: ${listSome(quiet, MAX_IGNORED, ', ')}.`)] : []),
    ...(ignored.length > 0 ? [printable(`Ignored: ${listSome(ignored, MAX_IGNORED)}.`)] : []),
    ...(live ? [] : ['No live resources were given, so this is the plan of a first install.']),
    ...(outage ? ['Clients would lose a URL that works now.'] : []),
    `${add} to add, ${change} to change, ${deleted} to delete, ${leave} to leave behind.`,
    '',
  ].join('\n');
}

function linesOf(xr: XrReport): string[] {
  const line = (label: string, text: string): string => `  ${label.padEnd(9)}${printable(text)}`;
  const { exposure } = xr;
  const compositions = xr.compositions.length > 0 ? `, by ${xr.compositions.join(' and ')}` : '';
  return [
    printable(`${titleOf(xr)}${compositions}`),
    ...xr.changes.flatMap((change) => [
      line(change.action, describe(change)),
      ...(change.fields ? [INDENT + printable(listSome(change.fields, MAX_FIELDS, ', '))] : []),
    ]),
    ...xr.urls.map(({ url, replacement, outage }) =>
      line(
        outage ? 'outage' : 'url',
        `${url} ${replacement === undefined ? 'goes' : `becomes ${replacement}`}`,
      ),
    ),
    ...(exposure ? [line(exposure.outage ? 'outage' : 'access', `exposure becomes ${exposure.next}`)] : []),
    ...xr.skippedSteps.map((each) => line('skipped', `step ${each.step}, of ${each.function}`)),
    ...xr.warnings.map((warning) => line('warning', warning)),
  ];
}

function describe(change: Change): string {
  const { cluster, chart, version = '', previousVersion } = change;
  const versions = previousVersion === undefined ? version : `${previousVersion} to ${version}`;
  const place = cluster === undefined ? '' : ` on ${cluster}`;
  return `${titleOf(change)}${place}${chart === undefined ? '' : `: ${chart} ${versions}`}`;
}
