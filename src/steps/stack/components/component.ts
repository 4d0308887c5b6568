import type { ComponentInput } from '../../../api/component.ts';
import type { Chart } from '../../../resources/release.ts';
import type { JsonObject } from '../../../util/json.ts';

/** Something to install: a Helm chart or some manifests, with the Input's and the XR's adjustments applied. */
export interface Component {
  readonly name: string;
  /** Where it is defined, for a message. */
  readonly at: readonly PropertyKey[];
  /** Whether it comes from the spec's `extraComponents`. */
  readonly isExtra: boolean;
  readonly enabled: boolean;
  readonly required: boolean;
  readonly orphan: boolean;
  readonly dependsOn: readonly string[];
  readonly labels: Readonly<Record<string, string>> | undefined;
  readonly celQuery: string | undefined;
  readonly content: Content;
}

export type Content =
  | { readonly type: 'chart'; readonly chart: WantedChart }
  | { readonly type: 'manifests'; readonly manifests: readonly JsonObject[] }
  | { readonly type: 'configMap'; readonly ref: ConfigMapRef };

/** A chart as the Input and the spec describe it. What is installed can still overrule its names and its version. */
export interface WantedChart extends Chart {
  /** False if `version` is only the default for a new cluster. */
  readonly versionIsStated: boolean;
  /** Its key under the spec's `versions`. */
  readonly versionKey: string;
  /** Not among `values` yet, as only a new Release gets them. */
  readonly defaultValues: JsonObject | undefined;
}

export interface ConfigMapRef {
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly key?: string | undefined;
}

/** A component as it is written, and where. */
export interface ComponentEntry {
  readonly entry: ComponentInput;
  readonly at: readonly PropertyKey[];
  readonly isExtra?: true;
}
