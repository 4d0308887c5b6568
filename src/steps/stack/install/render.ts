// Turns components into the Objects and Releases that install them.
import { KEY, observerKey } from '../../../function/names.ts';
import { type Parsed, problem } from '../../../input/problem.ts';
import { checkKeysAreFree } from '../../../input/safeguards.ts';
import { carryForward } from '../../../resources/carry.ts';
import { labelled } from '../../../resources/metadata.ts';
import { labelValueOf } from '../../../resources/naming.ts';
import { OBJECT, objectOf } from '../../../resources/object.ts';
import { neverDeleting, restorePolicies } from '../../../resources/set-policies.ts';
import { describeTarget } from '../../../resources/target.ts';
import { USAGE } from '../../../resources/usage.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import type { JsonObject } from '../../../util/json.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import { byText } from '../../../util/text.ts';
import type { Component } from '../components/component.ts';
import { manifestsInConfigMap, type Unavailable } from '../components/config-map.ts';
import { withoutStringData } from '../secrets.ts';
import type { Stack } from '../stack.ts';
import type { Connection } from './connection.ts';
import { withDefaultValues } from './default-values.ts';
import { assignKeys, type WantedResource } from './keys.ts';
import { gatePolicy } from './policy-gate.ts';
import { findReleases, renderChart } from './releases.ts';
import { composedFor, type ComposedResource, type RenderedComponent } from './rendered.ts';

type Wanted = Result<readonly WantedResource[], Unavailable>;

export function render(
  stack: Stack,
  components: readonly Component[],
  connection: Connection,
): Parsed<readonly RenderedComponent[]> {
  const { call } = stack;
  // The Input's own come first. If one of them and a ConfigMap hold the same target, the ConfigMap is then the one at fault.
  const fromConfigMap = ({ content }: Component): number => Number(content.type === 'configMap');
  const enabled = components
    .filter((each) => each.enabled)
    .sort((a, b) => fromConfigMap(a) - fromConfigMap(b));
  const wanted = wantedResources(stack, enabled, connection);

  const configKeys = connection.components.flatMap(({ resources }) => resources.map(({ key }) => key));
  const reserved = new Set([
    ...components.map(({ name }) => name),
    ...call.desired.resources.keys(),
    ...configKeys,
    observerKey(KEY.gateway),
  ]);
  const available = [...wanted.values()].flatMap((each) => (each.ok ? each.value : []));
  const keyed = assignKeys(stack, available, reserved, connection.kubernetes);
  const taken = new Set(keyed.map(({ key }) => key));

  const problems = checkKeysAreFree(call, [...configKeys, ...taken, observerKey(KEY.gateway)]);
  const rendered = enabled.map((component): RenderedComponent => {
    const { name, required, content, at } = component;
    const configs = [KEY.kubernetesConfig, ...(content.type === 'chart' ? [KEY.helmConfig] : [])];
    const common = { name, required, dependsOn: [...component.dependsOn, ...configs] };
    const result = wanted.get(name);
    if (result?.ok === false) {
      if (content.type !== 'configMap') problems.push(problem(at, result.error.message));
      return { ...common, resources: carriedFor(stack, name, taken), unavailable: result.error };
    }
    const own = keyed.filter((each) => each.component === name);
    for (const { error } of own) if (error !== undefined) problems.push(problem(at, error));
    const resources = own.map((each) => withComponentOptions(stack, component, each));
    return { resources: content.type === 'chart' ? resources.reverse() : resources.sort(byKey), ...common };
  });
  if (problems.length > 0) return failed(problems);

  return ok(
    [...connection.components, ...rendered].map((component) => ({
      ...component,
      resources: component.resources.map((each) => composedFor(stack, component.name, each)),
    })),
  );
}

function byKey(a: ComposedResource, b: ComposedResource): number {
  return byText(a.key, b.key);
}

/** What each component wants, by its name. A component fails if it wants a target that is already wanted. */
function wantedResources(
  stack: Stack,
  components: readonly Component[],
  connection: Connection,
): Map<string, Wanted> {
  const charts = components.flatMap(({ name, content }) =>
    content.type === 'chart' ? { name, chart: content.chart } : [],
  );
  const releases = findReleases(stack, charts, connection.helm);
  const wantedBy = new Map<string, string>();

  const wantedOf = (component: Component): Wanted => {
    const { name, content, celQuery } = component;
    if (content.type === 'chart') {
      const installed = releases.get(name);
      const chart = withDefaultValues(content.chart, installed?.resource);
      const { release, claim } = renderChart(stack, chart, installed, connection);
      return ok([...wanting(name, release, name, installed?.key), ...wanting(name, claim, `${name}-claim`)]);
    }
    const manifests =
      content.type === 'manifests'
        ? ok(content.manifests)
        : manifestsInConfigMap(stack, component, content.ref);
    if (!manifests.ok) return manifests;
    const isOnlyOne = content.type === 'manifests' && manifests.value.length === 1;
    return ok(
      manifests.value.flatMap((manifest) => {
        const key = isOnlyOne ? name : `${name}-${ResourceView.of(manifest).name ?? ''}`;
        return wanting(name, objectOf(withoutStringData(manifest), connection.kubernetes, celQuery), key);
      }),
    );
  };

  const withoutDuplicates = (wanted: Wanted): Wanted => {
    for (const { component, target } of wanted.ok ? wanted.value : []) {
      const name = describeTarget(target);
      const other = wantedBy.get(name);
      const message = `${name} is also in ${other ?? ''}, and each would delete the other's; keep one`;
      if (other !== undefined) return failed({ isError: true, message });
      wantedBy.set(name, component);
    }
    return wanted;
  };
  return new Map(components.map((component) => [component.name, withoutDuplicates(wantedOf(component))]));
}

function wanting(
  component: string,
  resource: JsonObject,
  preferredKey: string,
  installedKey?: string,
): WantedResource[] {
  const target = asManaged(ResourceView.of(resource))?.target;
  return target ? [{ component, resource, target, preferredKey, installedKey }] : [];
}

/** What a component has installed, for when its ConfigMap cannot be read. */
function carriedFor({ installed }: Stack, name: string, taken: ReadonlySet<string>): ComposedResource[] {
  return installed.all
    .filter(
      ({ key, component }) =>
        (component === undefined ? isNamedAfter(key, name) : component === name) && !taken.has(key),
    )
    .filter(({ resource }) => resource.kind !== USAGE.kind)
    .map(({ key, resource }) => ({ key, resource: restorePolicies(carryForward(resource)) }));
}

/** Whether a key is of the form that one of this component's manifests would get. */
export function isNamedAfter(key: string, component: string): boolean {
  return key[component.length] === '-' && key.startsWith(component);
}

function withComponentOptions(
  { input }: Stack,
  { content, labels, orphan, isExtra }: Component,
  { key, resource }: ComposedResource,
): ComposedResource {
  // A claim is given up when its chart is, also if the chart stays behind.
  if (content.type === 'chart' && resource.kind === OBJECT.kind) return { key, resource };
  const keyLabels = Object.fromEntries((input.keyLabels ?? []).map((name) => [name, labelValueOf(key)]));
  const gated = isExtra ? gatePolicy(resource) : resource;
  return { key, resource: labelled(orphan ? neverDeleting(gated) : gated, { ...labels, ...keyLabels }) };
}
