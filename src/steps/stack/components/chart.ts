import type { ComponentInput } from '../../../api/component.ts';
import { DEFAULT_WAIT_TIMEOUT, secondsIn } from '../../../api/helm-options.ts';
import { type Parsed, problem } from '../../../input/problem.ts';
import { type Chart, chartVersionOf, releaseNameOf } from '../../../resources/release.ts';
import { merge, withField } from '../../../util/json-edit.ts';
import { asText, dig, type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok } from '../../../util/result.ts';
import type { Stack } from './component.ts';

export function versionKeyOf({ name, versionKey }: ComponentInput): string {
  return versionKey ?? name.replace(/-+(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function chartOf(stack: Stack, entry: ComponentInput, at: readonly PropertyKey[]): Parsed<Chart> {
  const { chart: name, repository } = entry;
  const observed = stack.call.observed.get(entry.name);
  const stated =
    stack.stated(['components', entry.name, 'version']) ??
    stack.stated(['versions', versionKeyOf(entry)]) ??
    versionIn(stack.spec, entry) ??
    entry.version;
  const version = stated ?? chartVersionOf(observed) ?? entry.defaultVersion;
  if (name === undefined || repository === undefined || version === undefined) {
    const missing = Object.entries({ chart: name, repository, version }).filter(
      ([, value]) => value === undefined,
    );
    return failed(
      missing.map(([field]) => problem([...at, field], `is required for the chart of ${entry.name}`)),
    );
  }
  // Under another name or namespace, Helm would install a second release and orphan the first.
  const installed = releaseNameOf(observed);
  const adjustment = stack.spec.components?.[entry.name] ?? {};
  return ok({
    name,
    repository,
    version,
    pullSecretRef: entry.pullSecretRef,
    releaseName: installed.name ?? entry.releaseName ?? entry.name,
    namespace: installed.namespace ?? entry.namespace ?? entry.name,
    values: merge(copyValues(stack, entry), adjustment.values),
    wait: adjustment.wait ?? entry.wait ?? true,
    waitSeconds: secondsIn(adjustment.waitTimeout ?? entry.waitTimeout ?? DEFAULT_WAIT_TIMEOUT),
    skipCRDs: adjustment.skipCRDs ?? entry.skipCRDs,
  });
}

function versionIn(spec: JsonObject, entry: ComponentInput): string | undefined {
  return (
    asText(dig(spec, ['components', entry.name, 'version'])) ??
    asText(dig(spec, ['versions', versionKeyOf(entry)]))
  );
}

function copyValues({ call }: Stack, { values = {}, valuesFrom = [] }: ComponentInput): JsonObject {
  return valuesFrom.reduce((result, { fromFieldPath, toFieldPath, unless }) => {
    const value = call.composite.get(...fromFieldPath) ?? undefined;
    return value === undefined || sameJson(value, unless) ? result : withField(result, toFieldPath, value);
  }, values);
}
