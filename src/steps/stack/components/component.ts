import type { StackInput } from '../../../api/inputs.ts';
import type { StackSpec } from '../../../api/stack-spec.ts';
import type { Call } from '../../../function/plan.ts';
import type { Settings } from '../../../input/settings.ts';
import type { Chart } from '../../../resources/release.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { ManifestBudget } from './budget.ts';

export interface Stack extends Settings<StackInput, StackSpec> {
  readonly call: Call;
  readonly budget: ManifestBudget;
  /** Where the composed resources live, on the control plane. */
  readonly namespace: string;
}

export interface ConfigMapRef {
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly key?: string | undefined;
}

export type Content =
  | { readonly type: 'chart'; readonly chart: Chart; readonly versionKey: string }
  | { readonly type: 'manifests'; readonly manifests: readonly JsonObject[] }
  | { readonly type: 'configMap'; readonly ref: ConfigMapRef };

/** Something to install, with the Input's and the XR's adjustments applied. */
export interface Component {
  readonly name: string;
  /** Where the Input defines it, for a message. */
  readonly at: readonly PropertyKey[];
  readonly enabled: boolean;
  readonly required: boolean;
  readonly orphan: boolean;
  readonly dependsOn: readonly string[];
  readonly labels: Readonly<Record<string, string>> | undefined;
  readonly celQuery: string | undefined;
  readonly content: Content;
}

export interface Member {
  readonly key: string;
  readonly resource: JsonObject;
}

export interface Trouble {
  /** False if waiting will do. */
  readonly failing: boolean;
  readonly message: string;
}

/** A node of the dependency graph: an enabled component or a provider config, as composed resources. */
export interface Unit {
  readonly name: string;
  readonly required: boolean;
  readonly dependsOn: readonly string[];
  /** In order of key, so that their Usages stay the same when a list is reordered or cannot be read. */
  readonly members: readonly Member[];
  /** Why its members cannot be worked out. They are then the observed ones, carried forward. */
  readonly trouble?: Trouble | undefined;
}
