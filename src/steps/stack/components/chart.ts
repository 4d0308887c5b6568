import type { ComponentInput } from '../../../api/component.ts';
import { DEFAULT_WAIT_TIMEOUT, secondsIn } from '../../../api/helm-options.ts';
import { type Parsed, problem } from '../../../input/problem.ts';
import { xrOf } from '../../../resources/views/resource.ts';
import { merge, withField } from '../../../util/json-edit.ts';
import { asText, fieldOf, type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok } from '../../../util/result.ts';
import type { Stack } from '../stack.ts';
import type { ComponentEntry, WantedChart } from './component.ts';

export function versionKeyOf({ name, versionKey }: ComponentInput): string {
  return versionKey ?? name.replace(/-+(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function chartOf(stack: Stack, { entry, at }: ComponentEntry): Parsed<WantedChart> {
  const { chart: name, repository } = entry;
  const adjustment = stack.spec.components?.[entry.name] ?? {};
  const stated = statedVersion(stack, entry);
  const version = stated ?? entry.defaultVersion;
  if (name === undefined || repository === undefined || version === undefined) {
    const missing = Object.entries({ chart: name, repository, version }).filter(
      ([, value]) => value === undefined,
    );
    return failed(
      missing.map(([field]) => problem([...at, field], `is required for the chart of ${entry.name}`)),
    );
  }
  return ok({
    name,
    repository,
    version,
    versionIsStated: stated !== undefined,
    versionKey: versionKeyOf(entry),
    pullSecretRef: entry.pullSecretRef,
    releaseName: entry.releaseName ?? entry.name,
    namespace: entry.namespace ?? entry.name,
    values: merge(withCopiedValues(stack, entry), adjustment.values),
    wait: adjustment.wait ?? entry.wait ?? true,
    waitSeconds: secondsIn(adjustment.waitTimeout ?? entry.waitTimeout ?? DEFAULT_WAIT_TIMEOUT),
    skipCRDs: adjustment.skipCRDs ?? entry.skipCRDs,
  });
}

/** A version can be given in two fields. Either of them in the XR wins over both in the Input's defaults. */
function statedVersion({ stated, spec }: Stack, entry: ComponentInput): string | undefined {
  const key = versionKeyOf(entry);
  return (
    stated(['components', entry.name, 'version']) ??
    stated(['versions', key]) ??
    spec.components?.[entry.name]?.version ??
    asText(fieldOf(spec.versions ?? {}, key)) ??
    entry.version
  );
}

/** The component's `values`, with what its `valuesFrom` copies from the XR. */
function withCopiedValues({ call }: Stack, { values = {}, valuesFrom = [] }: ComponentInput): JsonObject {
  return valuesFrom.reduce((result, { fromFieldPath, toFieldPath, unless }) => {
    const value = xrOf(call).valueAt(fromFieldPath) ?? undefined;
    return value === undefined || sameJson(value, unless) ? result : withField(result, toFieldPath, value);
  }, values);
}
