// From components to the Objects and Releases that install them.
import { KEY, observerKey } from '../../../function/names.ts';
import type { Requirement } from '../../../function/plan.ts';
import { type Parsed, type Problem, problem } from '../../../input/problem.ts';
import { checkKeysAreFree, providerConfigMoved } from '../../../input/safeguards.ts';
import { carryForward } from '../../../resources/carry.ts';
import { labelValueOf } from '../../../resources/naming.ts';
import { objectOf, WITHOUT_DELETE } from '../../../resources/object.ts';
import { releaseOf } from '../../../resources/release.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import { byText } from '../../../util/text.ts';
import type { Component, Member, Stack, Trouble, Unit } from '../components/component.ts';
import { manifestsInConfigMap } from '../components/config-map.ts';
import { isNamedAfter, owned, spareResources } from '../teardown/undesired.ts';
import { type Connection, keepConfig, movesConfig } from './connection.ts';
import { Keys } from './keys.ts';

export function unitsOf(
  stack: Stack,
  components: readonly Component[],
  connection: Connection,
  requirements: Map<string, Requirement>,
): Parsed<Unit[]> {
  const { call } = stack;
  const reserved = [
    ...components.map(({ name }) => name),
    ...call.earlier.resources.keys(),
    observerKey(KEY.gateway),
  ];
  const keys = new Keys(call, reserved);
  const problems: Problem[] = [];

  // The Input's own come first, so that a clash with a ConfigMap is the ConfigMap's trouble, and not Fatal.
  const late = ({ content }: Component): number => Number(content.type === 'configMap');
  const rendered = components
    .filter(({ enabled }) => enabled)
    .sort((a, b) => late(a) - late(b))
    .map((component) => ({
      component,
      members: membersOf(stack, component, connection, keys, requirements),
    }));

  const units = rendered.map(({ component, members }): Unit => {
    const { name, required, content } = component;
    const dependsOn = [
      ...component.dependsOn,
      content.type === 'chart' ? KEY.helmConfig : KEY.kubernetesConfig,
    ];
    if (!members.ok) {
      if (content.type !== 'configMap') problems.push(problem(component.at, members.error.message));
      const own = spareResources(call, keys).filter(
        ({ key, owner, isUsage }) =>
          !isUsage && (owner === undefined ? isNamedAfter(key, name) : owner === name),
      );
      const carried = own.map(({ key, observed }) => ({ key, resource: carryForward(observed) }));
      return { name, required, dependsOn, members: carried, trouble: members.error };
    }
    const finished = members.value.map((member) => label(stack, component, member));
    if (connection.pending)
      return { name, required, dependsOn, members: finished.map((member) => keepConfig(stack, member)) };
    if (finished.some((member) => movesConfig(stack, member))) problems.push(providerConfigMoved(stack));
    return { name, required, dependsOn, members: finished };
  });

  const all = [...connection.units, ...units].map((unit) => ({
    ...unit,
    members: unit.members
      .toSorted((a, b) => byText(a.key, b.key))
      .map(({ key, resource }) => ({
        key,
        resource: owned(stack, key, unit.name, resource),
      })),
  }));
  const composedKeys = all.flatMap(({ members }) => members.map(({ key }) => key));
  problems.push(...checkKeysAreFree(call, [...composedKeys, observerKey(KEY.gateway)]));
  return problems.length > 0 ? failed(problems) : ok(all);
}

function membersOf(
  stack: Stack,
  { name, content, celQuery }: Component,
  connection: Connection,
  keys: Keys,
  requirements: Map<string, Requirement>,
): Result<Member[], Trouble> {
  const assign = (resources: readonly JsonObject[], single: boolean): Result<Member[], Trouble> => {
    const members = keys.assign(name, resources, single);
    return members.ok ? members : failed({ failing: true, message: members.error });
  };
  if (content.type === 'chart') return assign([releaseOf(content.chart, connection.helm)], true);

  const manifests =
    content.type === 'manifests'
      ? ok(content.manifests)
      : manifestsInConfigMap(stack, content.ref, requirements);
  if (!manifests.ok) return manifests;
  const objects = manifests.value.map((manifest) => objectOf(manifest, connection.kubernetes, celQuery));
  return assign(objects, content.type === 'manifests' && objects.length === 1);
}

function label({ input }: Stack, { labels, orphan }: Component, { key, resource }: Member): Member {
  if (!labels && !orphan && !input.keyLabels) return { key, resource };
  const all = {
    ...labels,
    ...Object.fromEntries((input.keyLabels ?? []).map((name) => [name, labelValueOf(key)])),
  };
  const extra = {
    metadata: Object.keys(all).length > 0 ? { labels: all } : undefined,
    spec: orphan ? { managementPolicies: WITHOUT_DELETE } : undefined,
  };
  return { key, resource: merge(resource, extra) };
}
