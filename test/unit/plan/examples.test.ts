// Each example is installed on the model. What `plan` says of it, and of edits to it, must be what the model then does.
import { existsSync } from 'node:fs';
import { exampleFile, EXAMPLES } from '../../../testkit/examples/examples.ts';
import { STAND_INS } from '../../../testkit/examples/stand-ins.ts';
import * as model from '../../../testkit/model/index.ts';
import { keyOf } from '../../../testkit/model/objects.ts';
import { readManifests } from '../../../testkit/plane/configuration.ts';
import { actualDeletions, liveIn, planOf, plannedDeletions } from '../../../testkit/search/plan.ts';
import { installed, reportOf } from './support.ts';

const COMPONENT = 'servingstack.fn.crossplane.io/component';

const read = (example: string, file: string): any[] =>
  existsSync(exampleFile(example, file)) ? readManifests(`examples/${example}/${file}`) : [];

/** These put nothing on a workload cluster. */
const ON_THE_CONTROL_PLANE = ['gate-direct', 'modelplane-cluster'];

const FULL = { crossplane: { compositionRef: { name: 'inference-cluster-full' } } };

/** What else is applied. A pool or a route needs a cluster that runs, and not the cut-down one of its required.yaml. */
function neighboursOf(example: string, { kind }: any): object[] {
  const configMaps = read(example, 'required.yaml').filter((each) => each.kind === 'ConfigMap');
  const fleet = [model.extensionCrds, model.inferenceCluster('gpu-east', FULL)];
  if (kind === 'ServingPool') return fleet;
  if (kind === 'ModelRoute') return [...fleet, ...read('pool', 'xr.yaml')];
  if (kind === 'ModelService' || kind === 'ApiKey')
    return [
      model.inferenceCluster('gpu-east', { gateway: { frontDoor: true } }),
      model.servingPool('gpus', { endpointPickerRef: undefined }, 'default'),
      model.modelRoute('chat', 'gpus', { access: 'Key' }, 'default'),
    ];
  return configMaps.length > 0 ? configMaps : [model.extensionCrds];
}

/** The model plays another function's step with the examples' stand-in, which sees what observed.yaml holds. */
function stepOf(example: string, { functionRef, input }: any): model.Step {
  const standIn = STAND_INS[functionRef.name];
  if (!standIn) return input;
  const composed = Object.fromEntries(
    read(example, 'observed.yaml').map((resource) => [keyOf(resource), { resource }]),
  );
  return (observed: any, desired: any) =>
    standIn(composed, desired.resources, { input: input && model.clone(input), observed, desired } as any);
}

/** The kubeconfigs, provider configs, namespaces and CRDs that the examples count on. */
function prepare(world: model.World, { metadata: { namespace = 'default' } }: any): void {
  for (const name of ['workload', 'west-kubeconfig', 'west-identity'])
    world.apply({ ...model.kubeconfigSecret(name, 'workload'), metadata: { name, namespace } });
  for (const config of ['default', 'gpu-east'].flatMap((name) => model.clusterConfigs(name, 'workload')))
    world.apply(config);
  const [config] = model.clusterConfigs('east-cluster', 'workload');
  world.apply({ ...config, kind: 'ProviderConfig', metadata: { name: 'east-cluster', namespace } });
  world.workload.put(
    model.manifest('Namespace', 'modelplane-system'),
    model.tenantNamespace('ml'),
    ...model.ENVOY_GATEWAY_CRDS,
    model.crdOf('SecurityPolicy', 'gateway.envoyproxy.io'),
    model.crdOf('Certificate', 'cert-manager.io'),
    model.crdOf('ClusterIssuer', 'cert-manager.io', 'Cluster'),
  );
}

/** Plays cert-manager, for which some examples wait: first for the issuer, and then for the certificate. */
async function issueCertificates(world: model.World): Promise<void> {
  for (const kind of ['ClusterIssuer', 'Certificate']) {
    const objects = world.workload.all().filter((each) => each.kind === kind);
    for (const each of objects)
      world.workload.report(each, { conditions: [{ type: 'Ready', status: 'True' }] });
    if (objects.length > 0) await world.settle(60);
  }
}

describe.each(EXAMPLES)('%s', (example) => {
  const [xr] = read(example, 'xr.yaml');
  const [own] = read(example, 'composition.yaml');
  const others = neighboursOf(example, xr);
  const configuration = [...read(example, 'composition.yaml'), ...read(example, 'xrd.yaml')];
  let world: model.World;

  beforeAll(async () => {
    world = await installed([...others, xr], (world) => {
      prepare(world, xr);
      // A plan starts the pods that are missing, at which a service's health check would change.
      if (xr.kind === 'ModelService') model.startServing(world.workload, 'gpus', 'default');
      if (own) world.pipelines[xr.kind] = own.spec.pipeline.map((step: any) => stepOf(example, step));
    });
    await issueCertificates(world);
  });

  /** Returns what was deleted. */
  async function compare(git: any[], act: (world: model.World) => unknown): Promise<string[]> {
    const copy = world.fork();
    const plan = planOf({ git: [...git, ...others, ...configuration], live: liveIn(copy) }, { prune: true });
    act(copy);
    for (const seconds of [0, 1001, 1001, 1001]) await copy.settle(seconds);
    const deleted = actualDeletions(copy.workload.log);
    expect(plan.ok ? plannedDeletions(plan.value) : plan.error).toEqual(deleted);
    return deleted;
  }

  test('a first install deletes nothing', () => {
    expect(reportOf({ git: [xr, ...others, ...configuration] }).totals).toMatchObject({
      delete: 0,
      change: 0,
    });
  });

  test('once it is installed, there is nothing to do', () => {
    const { xrs } = reportOf({ git: [xr, ...others, ...configuration], live: liveIn(world) });
    expect(xrs.flatMap(({ changes }) => changes)).toEqual([]);
  });

  // An ApiKey composes only a Secret, which a plan is not given. one-url.test.ts has its deletion.
  // A ClusterSet composes nothing.
  if (xr.kind === 'ApiKey' || xr.kind === 'ClusterSet') return;

  test('deleting the XR', async () => {
    const deleted = await compare([], (copy) => copy.delete(xr));
    if (!ON_THE_CONTROL_PLANE.includes(example)) return expect(deleted).not.toEqual([]);

    const { xrs } = reportOf({ git: configuration, live: liveIn(world) }, { prune: true });
    const planned = xrs[0].changes.flatMap(({ action, key }) => (action === 'delete' && key) || []);
    const copy = world.fork();
    copy.delete(xr);
    await copy.settle(1001);
    const keysIn = (each: model.World) => liveIn(each).flatMap((resource) => keyOf(resource) ?? []);
    expect(planned).not.toEqual([]);
    expect(planned.sort()).toEqual(
      keysIn(world)
        .filter((key) => !keysIn(copy).includes(key))
        .sort(),
    );
  });

  const hasComponents = own
    ? own.spec.pipeline.some(({ input }: any) => input?.kind === 'Stack')
    : ['InferenceCluster', 'ServingStack'].includes(xr.kind);
  if (!hasComponents) return;

  test('switching its last chart and its last manifest off', async () => {
    // The Gateway cannot be switched off, and the deletion of its class would hang. changes.test.ts has that case.
    const removable = liveIn(world).filter(
      (each) =>
        each.spec?.managementPolicies?.includes('*') && !['gateway', 'gateway-class'].includes(keyOf(each)!),
    );
    const names = ['Release', 'Object'].flatMap(
      (kind) => removable.findLast((each) => each.kind === kind)?.metadata.annotations[COMPONENT] ?? [],
    );
    const off = Object.fromEntries(names.map((name) => [name, { enabled: false }]));
    const edited = { ...xr, spec: { ...xr.spec, components: { ...xr.spec.components, ...off } } };
    expect(await compare([edited], (copy) => copy.apply(edited))).not.toEqual([]);
  });
});
