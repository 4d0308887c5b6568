// Every call shares one thread, so what one Stack may ask of it is bounded over all its components.
import type { Call } from '../../../function/call.ts';
import { type Problem, problem } from '../../../input/problem.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../../util/json.ts';
import { LIMITS } from '../../../util/limits.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import { weighDocuments } from '../../../yaml/documents.ts';

const TOTALS = [
  { name: 'stackManifests', unit: 'manifests' },
  { name: 'stackManifestBytes', unit: 'bytes of manifests' },
  { name: 'stackYamlTokens', unit: 'YAML tokens' },
] as const;

/** Reads the manifests of one call. A remembered text counts in full, so that answers repeat. */
export class ManifestBudget {
  private readonly spent = { stackManifests: 0, stackManifestBytes: 0, stackYamlTokens: 0 };

  read(source: string | readonly JsonObject[]): Result<readonly JsonObject[]> {
    // A text that is too large by itself is refused for that, unread.
    if (typeof source === 'string')
      this.spent.stackManifestBytes += Math.min(Buffer.byteLength(source), LIMITS.manifestBytes);
    return this.refusal() ?? this.parse(source);
  }

  private parse(source: string | readonly JsonObject[]): Result<readonly JsonObject[]> {
    const { manifests, tokens } =
      typeof source === 'string' ? weighDocuments(source) : { manifests: ok(source), tokens: 0 };
    const count = manifests.ok ? manifests.value.length : 0;
    this.spent.stackYamlTokens += tokens;
    // Likewise, one component with far too many is refused by itself, and does not take the others along.
    this.spent.stackManifests += Math.max(1, Math.min(count, LIMITS.manifests));
    return this.refusal() ?? manifests;
  }

  private refusal(): Result<never> | undefined {
    const over = TOTALS.find(({ name }) => this.spent[name] > LIMITS[name]);
    return (
      over &&
      failed(
        `the components together have more than the limit of ${LIMITS[over.name]} ${over.unit} (${over.name}); move some into a chart`,
      )
    );
  }
}

/** Looks at the Input before it is parsed, as parsing compiles each query. */
export function checkQueryTotal({ input }: Call): Problem[] {
  const components = asObjects(asObject(input.get()).components);
  const queries = new Set(components.map(({ celQuery }) => asText(celQuery) ?? ''));
  const length = [...queries].reduce((sum, query) => sum + Math.min(query.length, LIMITS.queryLength), 0);
  if (length <= LIMITS.stackQueryLength) return [];
  const message = `their queries together are longer than the limit of ${LIMITS.stackQueryLength} characters (stackQueryLength); shorten or share some`;
  return [problem(['input', 'components'], message)];
}
