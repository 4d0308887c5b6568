// Makes one list of components from the built-in ones, the Input's `components`, and the spec's `extraComponents`
// and adjustments.
import { CHART_FIELDS, type ComponentInput, MANIFEST_FIELDS } from '../../../api/component.ts';
import { KEY } from '../../../function/names.ts';
import { type Parsed, type Problem, problem, problemsOf } from '../../../input/problem.ts';
import { failed, ok } from '../../../util/result.ts';
import { checkDoor } from '../door/components.ts';
import type { Stack } from '../stack.ts';
import { BUILT_IN, builtInComponents } from './built-in.ts';
import { chartOf } from './chart.ts';
import {
  checkAdjustments,
  checkDependencies,
  checkExtraNames,
  checkInputDependsOn,
  checkService,
} from './checks.ts';
import type { Component, ComponentEntry, Content } from './component.ts';
import type { GatewayNames } from './gateway-names.ts';
import { checkCount, countExpanded, readManifests } from './manifests.ts';
import { trafficLimits } from './traffic-limits.ts';

export function resolveComponents(stack: Stack, names: GatewayNames): Parsed<Component[]> {
  const listed = (stack.input.components ?? []).map((entry, index) => ({
    entry,
    at: ['input', 'components', index],
  }));
  const extra = (stack.spec.extraComponents ?? []).map((entry, index): ComponentEntry => ({
    entry,
    at: [...stack.pathOf('extraComponents'), index],
    isExtra: true,
  }));
  const clashes = checkExtraNames(extra, [...BUILT_IN, ...listed.map(({ entry }) => entry.name)]);
  if (clashes.length > 0) return failed(clashes);
  stack.budget.countQueries([...listed, ...extra].flatMap(({ entry }) => entry.celQuery ?? []));
  const patches = stack.budget.expand(stack.spec.patches);
  if (!patches.ok) return failed([problem(stack.pathOf('patches'), patches.error)]);
  const byName = new Map([...listed, ...extra].map((each) => [each.entry.name, each]));
  const isEnabled = (name: string, byDefault = true): boolean =>
    stack.spec.components?.[name]?.enabled ?? byName.get(name)?.entry.enabled ?? byDefault;
  const resolve = (each: ComponentEntry): Parsed<Component> =>
    componentOf(stack, each, isEnabled(each.entry.name, each.entry.enabled));

  const adjusted = (base: ComponentInput): ComponentEntry => {
    const { entry, at = ['input', 'components'] } = byName.get(base.name) ?? {};
    return { entry: entry ? adjust(base, entry) : base, at };
  };

  // The built-in components are counted first, so that a limit is never reported against one of them. The traffic limits
  // depend on the others, and so are resolved last, and only if those could be.
  const builtIn = builtInComponents(stack, names, isEnabled).map(adjusted);
  const others = [...listed.filter(({ entry }) => !BUILT_IN.includes(entry.name)), ...extra];
  const [builtInResults, otherResults] = [builtIn.map(resolve), others.map(resolve)];
  const limits = adjusted(trafficLimits(stack, names, valuesOf(otherResults), isEnabled(KEY.proxy)));
  const entries = [...builtIn, limits, ...others];
  const results = [
    ...builtInResults,
    ...(otherResults.every(({ ok }) => ok) ? [resolve(limits)] : []),
    ...otherResults,
  ];

  const problems = [
    ...problemsOf(...results),
    ...listed.flatMap(checkBuiltIn),
    ...checkDependencies(entries, [...listed, ...extra]),
    ...checkAdjustments(stack, entries),
    ...checkInputDependsOn(stack, entries),
    ...checkService(stack),
    ...checkDoor(stack),
  ];
  return problems.length > 0 ? failed(problems) : ok(valuesOf(results));
}

function valuesOf(results: readonly Parsed<Component>[]): Component[] {
  return results.flatMap((result) => (result.ok ? [result.value] : []));
}

function adjust(base: ComponentInput, entry: ComponentInput): ComponentInput {
  const dependsOn = [...(base.dependsOn ?? []), ...(entry.dependsOn ?? [])];
  return Object.assign({}, base, entry, { dependsOn });
}

function fieldsSet(entry: ComponentInput, fields: readonly string[]): string[] {
  return fields.filter((field) => Object.hasOwn(entry, field));
}

function checkBuiltIn({ entry, at }: ComponentEntry): Problem[] {
  if (!BUILT_IN.includes(entry.name)) return [];
  const message = `cannot be set on ${entry.name}, which is built in; use gateway or patches in the spec`;
  return fieldsSet(entry, MANIFEST_FIELDS).map((field) => problem([...at, field], message));
}

function componentOf(
  stack: Stack,
  { entry, at, isExtra }: ComponentEntry,
  enabled: boolean,
): Parsed<Component> {
  const content = contentOf(stack, { entry, at }, enabled);
  if (!content.ok) return content;
  const { name, required = true, orphan = false, dependsOn = [], labels, celQuery } = entry;
  return ok({
    name,
    at,
    isExtra: isExtra ?? false,
    enabled,
    required,
    orphan,
    dependsOn,
    labels,
    celQuery,
    content: content.value,
  });
}

function contentOf(stack: Stack, { entry, at }: ComponentEntry, enabled: boolean): Parsed<Content> {
  const { name, manifests, manifestsFrom } = entry;
  const [chartField] = fieldsSet(entry, CHART_FIELDS);
  const [manifestField] = fieldsSet(entry, MANIFEST_FIELDS);
  const wrong = (field: string, message: string): Parsed<Content> =>
    failed([problem([...at, field], message)]);

  if (chartField && manifestField)
    return wrong(chartField, `is for a chart, and ${name} has ${manifestField}; keep one kind`);
  if (manifests !== undefined && manifestsFrom)
    return wrong('manifestsFrom', `cannot be set beside manifests in ${name}; keep one`);
  if (manifestsFrom) return ok({ type: 'configMap', ref: manifestsFrom.configMapRef });
  if (manifests !== undefined) {
    const read = readManifests(manifests, stack.budget);
    const counted = read.ok ? checkCount(read.value) : read;
    const expanded = counted.ok && enabled ? countExpanded(counted.value, entry, stack.budget) : counted;
    return expanded.ok
      ? ok({ type: 'manifests', manifests: expanded.value })
      : wrong('manifests', `in ${name}, ${expanded.error}`);
  }
  if (!chartField) return failed([problem(at, `${name} needs a chart, manifests or manifestsFrom`)]);
  const chart = chartOf(stack, { entry, at }, enabled);
  return chart.ok ? ok({ type: 'chart', chart: chart.value }) : chart;
}
