import type { ComponentInput } from '../../../api/component.ts';
import { DEFAULT_WAIT_TIMEOUT, secondsIn } from '../../../api/helm-options.ts';
import { type Parsed, problem } from '../../../input/problem.ts';
import { xrOf } from '../../../resources/views/resource.ts';
import type { FieldPath } from '../../../util/field-path.ts';
import { merge, withFields } from '../../../util/json-edit.ts';
import { asText, fieldOf, type Json, type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import type { Stack } from '../stack.ts';
import type { ComponentEntry, WantedChart } from './component.ts';

export function versionKeyOf({ name, versionKey }: ComponentInput): string {
  return versionKey ?? name.replace(/-+(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** A chart that is switched off is checked like any other, but gets no values. */
export function chartOf(stack: Stack, { entry, at }: ComponentEntry, enabled: boolean): Parsed<WantedChart> {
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
  const values = enabled ? valuesOf(stack, entry) : ok({});
  if (!values.ok) return failed([problem(at, `in ${entry.name}, ${values.error}`)]);
  return ok({
    name,
    repository,
    version,
    versionIsStated: stated !== undefined,
    versionKey: versionKeyOf(entry),
    pullSecretRef: entry.pullSecretRef,
    releaseName: entry.releaseName ?? entry.name,
    namespace: entry.namespace ?? entry.name,
    values: values.value,
    defaultValues: entry.defaultValues,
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

/** The component's `values`, with what its `valuesFrom` copies from the XR, under the spec's own for it. */
function valuesOf({ call, spec, budget }: Stack, entry: ComponentInput): Result<JsonObject> {
  const { name, values = {}, valuesFrom = [], defaultValues, labels } = entry;
  const fromSpec = spec.components?.[name]?.values;
  const copies: [FieldPath, Json][] = [];
  for (const { fromFieldPath, toFieldPath, unless } of valuesFrom) {
    const value = xrOf(call).valueAt(fromFieldPath) ?? undefined;
    if (value === undefined || sameJson(unless, value)) continue;
    // Many charts can copy one large field, so each copy is counted before any is made.
    const counted = budget.expand(value);
    if (!counted.ok) return counted;
    copies.push([toFieldPath, value]);
  }
  const counted = budget.expand({ values, defaultValues, fromSpec, labels });
  return counted.ok ? ok(merge(withFields(values, copies), fromSpec)) : counted;
}
