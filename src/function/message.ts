// Builds the messages of conditions. A message that changes causes a write, a new lastTransitionTime and another pass,
// so the same state must always give the same message.

const QUOTE_LENGTH = 400;
const QUOTE_END_LENGTH = 150;
/** The most that Kubernetes allows in the message of a condition. */
const READ_LENGTH = 32_768;
const MESSAGE_LENGTH = 2000;

type Replacement = readonly [pattern: RegExp, replacement: string];

/** The name of a field or a parameter that holds a credential, such as `access_token`, `clientSecret` or `sig`. */
const SECRET_NAME = String.raw`(?:token|password|passwd|secret|signature|credential|assertion|api[-_]?key|\bsig)`;

const CREDENTIALS: readonly Replacement[] = [
  // A password in a URL may hold `/` or `@`, so this runs to the last `@`. It starts only at the first `://` of a word,
  // as to start again at each of many would take quadratic time.
  [/(:\/\/)(?<!:\/\/[^\s"]*?:\/\/)[^\s"]*@/g, '$1…@'],
  [/\b(bearer|basic) [\w.~+/=-]{16,}/gi, '$1 …'],
  [new RegExp(String.raw`(${SECRET_NAME}=)(?:"[^"]*"?|[^\s&"]+)`, 'gi'), '$1…'],
  // JSON that is quoted inside an error has its own quotes escaped.
  [new RegExp(String.raw`(${SECRET_NAME}(\\*")\s?:\s?\2).*?(?:(?<!\\)\2|$)`, 'gis'), '$1…$2'],
];

/** What differs from one attempt to the next. */
const NOISE: readonly Replacement[] = [
  // The client's side of a connection, in Go's network errors.
  [/(tcp|udp)[46]? [\w.:[\]]+->/g, '$1 '],
  // The server's side, as its name can resolve to several addresses. The error has the URL too.
  [/(tcp|udp)[46]? (?:[\d.]+|\[[\da-f:.]+\])(:\d+)/g, '$1 …$2'],
  [/\b((?:request|trace|correlation|audit)[-_ ]?id"?\s?[:=]?\s?"?)[\w+/=-]{4,}/gi, '$1…'],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, '…'],
  [/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?/g, '…'],
  // A pointer, in a dump of a Go value.
  [/\b0x[0-9a-f]{8,}\b/g, '…'],
  [/\b(stream ID|LastStreamID=|resourceVersion:?) ?\d+/gi, '$1 …'],
];

/** Another program's words, on one line, without credentials or the parts that differ on each attempt. */
export function quote(text: string): string {
  const steady = [...CREDENTIALS, ...NOISE].reduce(
    (result, [pattern, to]) => result.replace(pattern, to),
    text.slice(0, READ_LENGTH),
  );
  const line = clip(steady, READ_LENGTH).replace(/\.$/, '');
  if (line.length <= QUOTE_LENGTH) return line;
  // An error starts with what was tried, and ends with its cause. What lies between is often a dump of some value.
  const end = line.slice(-QUOTE_END_LENGTH).replace(/^[\udc00-\udfff]/, '');
  return clip(line, QUOTE_LENGTH - end.length) + end;
}

/** One line of at most `length` characters. */
export function clip(text: string, length = MESSAGE_LENGTH): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  // Half a surrogate pair is not valid UTF-8.
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The first few items, and a count of the rest. */
export function listSome(items: readonly string[], cap = 4, separator = '; '): string {
  const rest = items.length - cap;
  return [...items.slice(0, cap), ...(rest > 0 ? [`and ${rest} more`] : [])].join(separator);
}
