// Every call shares one thread, so what one Stack may ask of it is bounded over all its components.
import type { Json, JsonObject } from '../../../util/json.ts';
import { LIMITS } from '../../../util/limits.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import { sizeOf } from '../../../util/size.ts';
import { weighDocuments } from '../../../yaml/documents.ts';

const MOVE = 'move some into a chart';

/** A character of a query is about as slow to parse as two YAML tokens. The queries of a real stack are free. */
const TOKENS_PER_QUERY_CHARACTER = 2;
const FREE_QUERY_CHARACTERS = 8192;

const TOTALS = [
  { name: 'stackManifests', unit: 'manifests', fix: MOVE },
  { name: 'stackManifestBytes', unit: 'bytes of manifests', fix: MOVE },
  {
    name: 'stackYamlTokens',
    unit: 'YAML tokens',
    fix: `${MOVE}, give them as JSON, or shorten their queries`,
  },
  {
    name: 'stackExpandedBytes',
    unit: 'bytes',
    fix: 'repeat less through aliases, valuesFrom and labels, or move manifests and values into a chart',
  },
] as const;

/** Counts the work of one call. Once a total is passed, it refuses all that follows without looking at it. */
export class Budget {
  private readonly spent = {
    stackManifests: 0,
    stackManifestBytes: 0,
    stackYamlTokens: 0,
    stackExpandedBytes: 0,
  };

  /** Reads manifests. A remembered text counts in full, so that answers repeat. */
  read(source: string | readonly JsonObject[]): Result<readonly JsonObject[]> {
    // A text that is too large by itself is refused for that, unread.
    if (typeof source === 'string' && !this.refusal())
      this.spent.stackManifestBytes += Math.min(Buffer.byteLength(source), LIMITS.manifestBytes);
    return this.refusal() ?? this.parse(source);
  }

  /** Counts the components' queries, which have been parsed already. */
  countQueries(queries: readonly string[]): void {
    const length = [...new Set(queries)].reduce((sum, query) => sum + query.length, 0);
    this.spent.stackYamlTokens += TOKENS_PER_QUERY_CHARACTER * Math.max(0, length - FREE_QUERY_CHARACTERS);
  }

  /** Counts a value that goes into the composed resources this many times. */
  expand<T extends Json | undefined>(value: T, copies = 1): Result<T> {
    if (!this.refusal()) this.spent.stackExpandedBytes += copies * sizeOf(value).encodedBytes;
    return this.refusal() ?? ok(value);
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
        `the components together have more than the limit of ${LIMITS[over.name]} ${over.unit} (${over.name}); ${over.fix}`,
      )
    );
  }
}
