// What Envoy Gateway reports on the stack's own EnvoyExtensionPolicy and ClientTrafficPolicy. A test reports on any other.
import { accepted, holds } from './gateways.ts';
import type { Workload } from './workload.ts';

export const isAnswered = ({ kind, metadata }: any) =>
  kind.endsWith('Policy') && /-(key-script|request-buffer)$/.test(metadata.name);

/** Lua is off unless the chart's values switch it on. A controller that no Helm release installs is taken to have it on. */
function runsLua(cluster: Workload): boolean {
  const release = cluster
    .all()
    .find(({ kind, spec }) => kind === 'HelmRelease' && spec.chart === 'gateway-helm');
  return !release || release.spec.values?.config?.envoyGateway?.extensionApis?.enableLua === true;
}

/** Undefined while its Gateway does not exist. */
export function policyStatus(cluster: Workload, policy: any): object | undefined {
  const { kind, metadata, spec } = policy;
  const [{ name }] = spec.targetRefs;
  if (!cluster.get(`Gateway ${metadata.namespace}/${name}`)) return undefined;

  // The cluster lists objects in the order of their creation.
  const alike = cluster
    .all()
    .filter((each) => each.kind === kind && each.metadata.namespace === metadata.namespace)
    .flatMap((each) =>
      (each.spec.targetRefs ?? []).map((target: any) => ({ ...target, by: each.metadata.name })),
    )
    .filter((target) => target.kind === 'Gateway' && target.name === name);
  const listeners = alike.flatMap(({ sectionName }) => sectionName ?? []);
  const refused = (reason: string, message: string) => [holds('Accepted', false, { reason, message })];
  const overridden = holds('Overridden', true, {
    reason: 'Overridden',
    message: `Overridden for these gateway listeners: [${listeners.join(' ')}]`,
  });

  let conditions = listeners.length > 0 ? [accepted, overridden] : [accepted];
  if (spec.lua && !runsLua(cluster)) conditions = refused('Invalid', 'Lua is disabled');
  if (alike.find(({ sectionName }) => !sectionName).by !== metadata.name)
    conditions = refused('Conflicted', `another ${kind} has already attached to it`);
  return {
    ancestors: [
      {
        ancestorRef: { name, namespace: metadata.namespace },
        conditions: conditions.map((each) => ({ ...each, observedGeneration: metadata.generation })),
      },
    ],
  };
}
