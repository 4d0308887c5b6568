// What a workload cluster's Envoy would do with one request. Like the search's oracle, this reads none of the function's code.
import { createHash } from 'node:crypto';
import type { Workload } from './workload.ts';
import type { World } from './world.ts';

export interface Answer {
  /** 200 if it is forwarded, whether or not a model server is Ready. */
  status: number;
  /** For one that is forwarded: the path that the server gets, and each backend's share in percent. */
  path?: string;
  shares?: Record<string, number>;
}

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** The key in an ApiKey's Secret, or another of its entries. */
export function keyIn(
  world: World,
  { metadata: { name, namespace } }: any,
  field = 'OPENAI_API_KEY',
): string {
  const secret = world.store.find({ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace } });
  return Buffer.from(secret?.data?.[field] ?? '', 'base64').toString();
}

/** Any Lua policy is taken for the stack's script. */
const hasScript = (cluster: Workload) =>
  cluster.all().some(({ kind, spec }) => kind === 'EnvoyExtensionPolicy' && spec?.lua);

/** With no script, nothing sets the digest's header. */
function digestOf(cluster: Workload, key = ''): string | undefined {
  const name = /^sk-([^_]+)_./.exec(key)?.[1];
  return name && hasScript(cluster) ? sha256(`${name}:${sha256(key)}`).slice(0, 32) : undefined;
}

function holds({ type, value }: any, text: string | undefined): boolean {
  if (text === undefined) return false;
  if (type === 'RegularExpression') return new RegExp(`^(${value})$`).test(text);
  return type === 'PathPrefix' ? `${text}/`.startsWith(value.replace(/\/?$/, '/')) : text === value;
}

/** Envoy Gateway's order: by the type of the path's match, then by its length, and then by the number of headers. */
const rank = ({ path, headers = [], method }: any) =>
  ['PathPrefix', 'RegularExpression', 'Exact'].indexOf(path.type) * 1e6 +
  path.value.length * 100 +
  headers.length +
  (method ? 1 : 0);

function ruleFor(
  cluster: Workload,
  method: string,
  path: string,
  headers: Record<string, string | undefined>,
) {
  const [found] = cluster
    .all()
    .filter(({ kind }) => kind === 'HTTPRoute')
    .flatMap(({ metadata: { name, namespace }, spec }) =>
      (spec?.rules ?? []).flatMap((rule: any, index: number) =>
        (rule.matches ?? []).map((match: any) => ({ name, namespace, rule, index, match })),
      ),
    )
    .filter(({ match }) => holds(match.path, path) && (match.method ?? method) === method)
    .filter(({ match }) => (match.headers ?? []).every((each: any) => holds(each, headers[each.name])))
    .sort((a, b) => rank(b.match) - rank(a.match));
  return found;
}

const encoded = (model: string) =>
  [...Buffer.from(model)]
    .map((byte) => [String.fromCharCode(byte), `%${byte.toString(16).toUpperCase().padStart(2, '0')}`])
    .map(([char, escape]) => (/[\w./-]/.test(char) ? char : escape))
    .join('');

/** `model` is the one in the body, which only a ModelService reads. */
export function send(cluster: Workload, path: string, request: any = {}): Answer {
  const { status, path: sent, shares } = route(cluster, path, request);
  return shares ? { status, path: sent, shares } : { status };
}

/** A request to a front door, if that forwards it to `cluster`. It says whether the model server gets the caller's key. */
export function relay(door: Workload, cluster: Workload, path: string, request: any) {
  const first = route(door, path, request);
  if (first.status !== 200) return { status: first.status, showsKey: false };
  const key = first.edits?.remove?.includes('authorization') ? undefined : request.key;
  const { status, edits } = route(cluster, first.path!, { key });
  const isHidden = hasScript(cluster) && first.edits?.set?.some(({ name }: any) => name === 'x-hide-key');
  const isRemoved = isHidden || edits?.remove?.includes('authorization');
  return { status, showsKey: status === 200 && key !== undefined && !isRemoved };
}

/** `edits` are those that the rule makes to the request's headers. */
function route(
  cluster: Workload,
  path: string,
  { key, model, method = 'POST' }: any,
): Answer & { edits?: any } {
  const headers: Record<string, string | undefined> = { x_key_digest: digestOf(cluster, key) };
  let found = ruleFor(cluster, method, path, headers);
  if (method === 'POST' && found?.name.endsWith('.model-service') && found.index < 2) {
    if (model === undefined) return { status: 400 };
    const x_key_scope = found.index === 0 ? 'all' : headers.x_key_digest;
    found = ruleFor(cluster, method, path, { ...headers, x_model: encoded(model), x_key_scope });
  }
  if (!found) return { status: 404 };

  const { namespace, rule, match } = found;
  let sent = path;
  for (const { extensionRef, urlRewrite, requestRedirect } of rule.filters ?? []) {
    const filter = extensionRef && cluster.get(`HTTPRouteFilter ${namespace}/${extensionRef.name}`)?.spec;
    if (extensionRef && !filter) return { status: 500 };
    if (filter?.directResponse) return { status: filter.directResponse.statusCode };
    if (requestRedirect) return { status: 302 };
    const { replaceFullPath, replacePrefixMatch, replaceRegexMatch } =
      (urlRewrite ?? filter?.urlRewrite)?.path ?? {};
    if (replaceFullPath) sent = replaceFullPath;
    if (replacePrefixMatch) sent = replacePrefixMatch + path.slice(match.path.value.length);
    if (replaceRegexMatch)
      sent = path.replace(new RegExp(replaceRegexMatch.pattern), replaceRegexMatch.substitution);
  }
  if (!rule.backendRefs) return { status: 500 };
  const edits = rule.filters?.find((each: any) => each.requestHeaderModifier)?.requestHeaderModifier;
  return { status: 200, path: sent, shares: sharesOf(rule.backendRefs), edits };
}

function sharesOf(backendRefs: any[]): Record<string, number> {
  const total = backendRefs.reduce((sum, { weight = 1 }) => sum + weight, 0);
  const weights: Record<string, number> = {};
  for (const { name, weight = 1 } of backendRefs)
    if (weight > 0) weights[name] = (weights[name] ?? 0) + weight;
  return Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, (100 * weight) / total]));
}

/** The names under a ModelService's /v1/models, or else the status. */
export function listModels(cluster: Workload, baseUrlPath: string, key?: string): string[] | number {
  const path = `${baseUrlPath}/models`;
  const { status } = send(cluster, path, { key, method: 'GET' });
  if (status !== 200) return status;
  const { namespace, rule } = ruleFor(cluster, 'GET', path, { x_key_digest: digestOf(cluster, key) });
  const { body } = cluster.get(`HTTPRouteFilter ${namespace}/${rule.filters[0].extensionRef.name}`).spec
    .directResponse;
  if (body.inline.includes('%')) throw new Error('Envoy would read the list as a format string.');
  return JSON.parse(body.inline).data.map(({ id }: any) => id);
}
