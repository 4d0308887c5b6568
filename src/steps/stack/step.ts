import { stackInput } from '../../api/inputs.ts';
import { stackSpec } from '../../api/stack-spec.ts';
import { KEY } from '../../function/names.ts';
import type { Call, Desired, Requirement } from '../../function/plan.ts';
import { isGood } from '../../function/reasons.ts';
import { statusFields } from '../../gateway/address/status.ts';
import { gate } from '../../gateway/gate.ts';
import { type Parsed, problem, problemsOf } from '../../input/problem.ts';
import { readSettings } from '../../input/settings.ts';
import { STACK_LAYERS } from '../../input/stack-layers.ts';
import { asLookups, namespaceOf } from '../../resources/observed.ts';
import { publisherTtl } from '../../resources/ttl.ts';
import { failed, ok } from '../../util/result.ts';
import type { Step } from '../step.ts';
import { checkQueryTotal, ManifestBudget } from './components/budget.ts';
import type { Stack } from './components/component.ts';
import { gatewayNames } from './components/gateway-names.ts';
import { ignoredVersions } from './components/ignored-versions.ts';
import { resolveComponents } from './components/resolve.ts';
import { connect } from './install/connection.ts';
import { applyPatches } from './install/patches.ts';
import { install } from './install/progress.ts';
import { unitsOf } from './install/render.ts';
import { componentsVerdict, whyWithheld } from './report.ts';
import { stageRemoval } from './teardown/removal.ts';
import { planTeardown } from './teardown/usages.ts';

/** Composes provider configs, components and the Gateway, then does what Gate does. */
export const stackStep: Step<'GatewayReady' | 'ComponentsReady'> = {
  input: stackInput,
  conditionTypes: ['GatewayReady', 'ComponentsReady'],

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
      object: gateway?.composed[0]?.resource,
      blocked: gateway?.composed[0]
        ? undefined
        : { reason: 'WaitingForDependencies', message: whyWithheld(gateway) },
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
      verdicts: { GatewayReady: gated.verdict, ComponentsReady: verdict },
      events: gated.events,
      lookups: asLookups(requirements),
      ttlSeconds: Math.min(gated.ttlSeconds, publisherTtl(call, !installed || leaving.length > 0), ...wakes),
    });
  },
};

function readStack(call: Call): Parsed<Stack> {
  const excess = checkQueryTotal(call);
  if (excess.length > 0) return failed(excess);
  const settings = readSettings(call, stackInput, stackSpec, STACK_LAYERS);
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
