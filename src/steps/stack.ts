import { stackInput } from '../api/inputs.ts';
import { KEY } from '../api/names.ts';
import { type Parsed, problemsOf } from '../api/parse.ts';
import type { Call, Desired, Requirement } from '../api/plan.ts';
import { problem } from '../api/problem.ts';
import { isGood } from '../api/reasons.ts';
import { stackSpec } from '../api/stack-spec.ts';
import { gate } from '../gateway/gate.ts';
import { statusFields } from '../gateway/publish.ts';
import { failed, ok } from '../json/result.ts';
import { conditionFor } from '../resources/condition.ts';
import { namespaceOf } from '../resources/observed.ts';
import { relayTtl } from '../resources/requeue.ts';
import { checkQueryTotal, ManifestBudget } from '../stack/budget.ts';
import { resolveComponents } from '../stack/components.ts';
import { connect } from '../stack/connection.ts';
import { ignoredVersions } from '../stack/ignored-versions.ts';
import { install } from '../stack/install.ts';
import type { Stack } from '../stack/model.ts';
import { gatewayNames } from '../stack/names.ts';
import { applyPatches } from '../stack/patches.ts';
import { stageRemoval } from '../stack/removal.ts';
import { componentsVerdict, whyWithheld } from '../stack/report.ts';
import { unitsOf } from '../stack/units.ts';
import { planTeardown } from '../stack/usages.ts';
import { readSettings } from './settings.ts';
import type { Step } from './step.ts';

/** Composes provider configs, components and the Gateway, then does what Gate does. */
export const stackStep: Step = {
  conditionTypes: () => ['GatewayReady', 'ComponentsReady'],

  run(call) {
    const read = readStack(call);
    if (!read.ok) return read;
    const stack = read.value;

    const { names, problems } = gatewayNames(stack);
    const components = resolveComponents(stack, names);
    const usesHelm =
      components.ok && components.value.some(({ enabled, content }) => enabled && content.type === 'chart');
    const connection = connect(stack, usesHelm);
    if (problems.length > 0 || !components.ok || !connection.ok)
      return failed([...problems, ...problemsOf(components, connection)]);

    const requirements = new Map<string, Requirement>();
    const plain = unitsOf(stack, components.value, connection.value, requirements);
    const units = plain.ok ? applyPatches(stack, plain.value, components.value) : plain;
    if (!units.ok) return units;

    const progress = install(stack, units.value);
    const gateway = progress.find(({ name }) => name === KEY.gateway);
    const paths = stack.input.status ?? {};
    const gated = gate(call, {
      key: KEY.gateway,
      object: gateway?.composed[0]?.resource ?? whyWithheld(gateway),
      options: stack.spec.gateway ?? {},
      paths,
      conditionType: 'GatewayReady',
    });

    const resources = new Map<string, Desired>();
    for (const { composed, required } of progress) {
      for (const { key, resource, ready } of composed)
        resources.set(key, { resource, ready: ready || !required });
    }
    for (const [key, desired] of gated.resources) resources.set(key, desired);
    const teardown = planTeardown(stack, progress);
    for (const { key, resource } of teardown.usages) resources.set(key, { resource, ready: true });
    const wanted = { components: components.value, units: units.value, keys: resources, teardown };
    const { carried, leaving } = stageRemoval(stack, wanted, requirements);
    for (const { key, resource } of carried) resources.set(key, { resource, ready: true });

    const verdict = componentsVerdict(progress, leaving, ignoredVersions(stack, components.value));
    const wakes = progress.flatMap(({ composed }) => composed.flatMap((each) => each.secondsToWake ?? []));
    const installed = isGood(verdict.reason);
    return ok({
      resources,
      ready: installed && gated.verdict.reason === 'Available',
      status: statusFields(paths, { ...gated.values, name: names.name, namespace: names.namespace }),
      conditions: [conditionFor('GatewayReady', gated.verdict), conditionFor('ComponentsReady', verdict)],
      events: gated.events,
      requirements,
      ttlSeconds: Math.min(gated.ttlSeconds, relayTtl(call, !installed || leaving.length > 0), ...wakes),
    });
  },
};

function readStack(call: Call): Parsed<Stack> {
  const excess = checkQueryTotal(call);
  if (excess.length > 0) return failed(excess);
  const settings = readSettings(call, stackInput, stackSpec);
  if (!settings.ok) return settings;
  const own = namespaceOf(call.composite);
  const given = settings.value.input.namespace;
  const namespace = own ?? given;
  const wrong = (message: string): Parsed<Stack> => failed([problem(['input', 'namespace'], message)]);
  if (namespace === undefined)
    return wrong('is required, as the XR has no namespace to compose its resources in');
  if (own !== undefined && given !== undefined) return wrong('is only for a cluster-scoped XR; remove it');
  // Crossplane would compose a second set in the new namespace.
  const observed =
    own ?? namespaceOf(call.observed.get(KEY.gateway) ?? call.observed.get(KEY.kubernetesConfig));
  return ok({ ...settings.value, call, budget: new ManifestBudget(), namespace: observed ?? namespace });
}
