// Gate on each source of an address, with the real Crossplane and the real provider. The test itself plays the
// controllers that write an address.
import { readdirSync } from 'node:fs';
import { usableInCel } from '../../src/gateway/address/usable.ts';
import { gateway } from '../../src/gateway/kinds/gateway.ts';
import { gateQuery } from '../../src/gateway/readiness/criteria.ts';
import { diagnose } from '../../src/gateway/readiness/diagnose.ts';
import { GatewayView } from '../../src/resources/views/gateway.ts';
import { addressKind } from '../../src/util/host.ts';
import { input } from '../../testkit/model/samples.ts';
import { allowDirectGateways, gatewayStatus, installGatewayCrd } from '../../testkit/plane/gateways.ts';
import {
  type Client,
  condition,
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  type Plane,
  readManifests,
  record,
  ref,
  resourceKey,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';
import { inObject, MANIFESTS, observing } from '../unit/steps/sources.ts';

/** Long enough for a busy machine, and well short of the provider's ten-minute poll. */
const PATIENCE = 120_000;
const TIMEOUT = 600_000;
const [FIRST, SECOND] = ['192.0.2.1', '192.0.2.2'];
const XR = { apiVersion: 'platform.example.org/v1', kind: 'LocalEdge' };
const providerConfigRef = { kind: 'ClusterProviderConfig', name: 'workload' };

interface Case {
  /** Also names the Composition, the XR and its namespace on both clusters. */
  name: string;
  /** What gets the address. */
  target: KubeObject;
  on: 'control' | 'workload';
  /** What the earlier step composes. Without it, Gate observes the target. */
  composes?: object;
}

const placed = (manifest: any, namespace: string) => ({ ...manifest, metadata: { name: 'edge', namespace } });

function caseOf(name: string, manifest: object, on: Case['on'], composes?: (target: object) => object): Case {
  const target = placed(manifest, name);
  return { name, target, on, composes: composes?.(target) };
}

const CASES = [
  caseOf('observed-gateway', MANIFESTS.Gateway, 'workload'),
  caseOf('service-in-object', MANIFESTS.Service, 'workload', inObject),
  caseOf('ingress-in-object', MANIFESTS.Ingress, 'workload', inObject),
  ...Object.values(MANIFESTS).map((manifest) =>
    caseOf(`direct-${manifest.kind.toLowerCase()}`, manifest, 'control', (target) => target),
  ),
  // Like Modelplane's, this desired XR has nothing that shows it to be one. Its default Composition makes a Service.
  caseOf('composed-xr', MANIFESTS.Service, 'control', () => ({ ...XR, spec: {} })),
];

function composition(name: string, base: object | undefined, fields: object = {}): KubeObject {
  const resources = base ? [{ name: 'gateway', base }] : [];
  const gate = input('Gate', { status: { url: 'status.gateway.url' }, ...fields });
  const pipeline = [
    {
      step: 'compose',
      functionRef: { name: 'compose' },
      input: { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources },
    },
    { step: 'gate', functionRef: { name: 'function-serving-stack' }, input: gate },
  ];
  return { ...ref(kinds.Composition, name), spec: { compositeTypeRef: XR, mode: 'Pipeline', pipeline } };
}

let plane: Plane;
let workload: Workload;
let recorder: Awaited<ReturnType<typeof record>>;

beforeAll(async () => {
  plane = await startPlane({ name: 'sources' });
  [workload] = await Promise.all([
    plane.addWorkload('workload', { controller: false }),
    plane.startFunction('compose', 'test/e2e/sources/compose-step.ts'),
    allowDirectGateways(plane),
  ]);
  await installGatewayCrd(plane, workload);
  const secretRef = { namespace: 'default', name: 'workload', key: 'kubeconfig' };
  const [xrd] = readManifests('examples/gate-direct/xrd.yaml');
  await plane.applyConfiguration([
    {
      ...ref(kinds.ClusterProviderConfig, 'workload'),
      spec: { credentials: { source: 'Secret', secretRef } },
    },
    { ...xrd, spec: { ...xrd.spec, defaultCompositionRef: { name: 'direct-service' } } },
    ...CASES.map(({ name, target, composes }) =>
      composition(name, composes, composes ? {} : observing(target, { providerConfigRef, namespace: name })),
    ),
    composition('no-field', MANIFESTS.Service, { status: { address: 'status.nowhere' } }),
    composition('no-xr', {
      ...kinds.HelmProviderConfig,
      spec: { credentials: { source: 'InjectedIdentity' } },
    }),
  ]);
  recorder = await record([plane.kube, [XR, kinds.Object]]);
}, TIMEOUT);
afterAll(() => plane?.stop());

async function createXr(name: string): Promise<KubeObject> {
  await plane.kube.apply(ref(kinds.Namespace, name));
  return plane.kube.apply({ ...ref(XR, name, name), spec: { crossplane: { compositionRef: { name } } } });
}

function setAddress(kube: Client, target: KubeObject, ip?: string) {
  const status =
    target.kind === 'Gateway' ? gatewayStatus(ip) : { loadBalancer: { ingress: ip ? [{ ip }] : [] } };
  return eventually(() => kube.patchStatus(target, status), PATIENCE, `${target.kind} to exist`);
}

const addressOf = (xr: KubeObject) => xr.status?.gateway?.address;

/** Waits for GatewayReady to have this reason, with this address, and for Ready to agree. */
function until(xr: KubeObject, reason: string, address?: string) {
  const holds = (now: KubeObject) =>
    condition(now, 'GatewayReady')?.reason === reason &&
    addressOf(now) === address &&
    isTrue(now, 'Ready') === (reason === 'Available');
  return plane.kube.waitFor(xr, holds, PATIENCE);
}

test.concurrent.each(CASES)(
  '$name: the address is published, follows a change and is held through a blink',
  async ({ name, target, on, composes }) => {
    const { kube } = on === 'control' ? plane : workload;
    await workload.kube.apply(ref(kinds.Namespace, name));
    const xr = await createXr(name);
    const versions = (kind: string) =>
      recorder
        .changes((each) => each.kind === kind && each.metadata.namespace === name)
        .map(({ object }) => object);
    if (!composes) {
      const isMissed = (now: KubeObject) =>
        condition(now, 'GatewayReady')?.message?.includes('does not exist');
      await plane.kube.waitFor(xr, isMissed, PATIENCE);
      await kube.apply(target);
    }
    await setAddress(kube, target);
    await until(xr, 'AddressNotAssigned');
    expect(versions(XR.kind).filter((each) => isTrue(each, 'Ready'))).toEqual([]);

    // The provider's own verdict on the built-in query, which it gives with no error.
    const gated = () => versions('Object').findLast((each) => !resourceKey(each)?.endsWith('-observer'));
    if (on === 'workload') {
      await eventually(() => condition(gated(), 'Ready')?.reason === 'Unavailable', PATIENCE);
      expect(condition(gated(), 'Ready')?.message).toBeUndefined();
    } else expect(versions('Object')).toEqual([]);

    await setAddress(kube, target, FIRST);
    expect((await until(xr, 'Available', FIRST)).status.gateway.url).toBe(`http://${FIRST}`);
    if (on === 'workload') await eventually(() => isTrue(gated(), 'Ready'), PATIENCE);
    await setAddress(kube, target, SECOND);
    await until(xr, 'Available', SECOND);

    // What is only observed blinks by going away altogether.
    await (composes ? setAddress(kube, target) : kube.delete(target));
    await until(xr, 'AddressHeld', SECOND);
    if (!composes) await kube.apply(target);
    await setAddress(kube, target, SECOND);
    await until(xr, 'Available', SECOND);

    const own = versions(XR.kind).filter(({ metadata }) => metadata.name === name);
    const addresses = own
      .map(addressOf)
      .filter((address, index, all) => index === 0 || address !== all[index - 1]);
    expect(addresses).toEqual([undefined, FIRST, SECOND]);
    expect(own.filter((each) => isTrue(each, 'Ready') && !addressOf(each))).toEqual([]);
    expect(own.filter((each) => condition(each, 'GatewayReady')?.reason === 'SyncFailed')).toEqual([]);
  },
  TIMEOUT,
);

test.concurrent(
  'a status field that the XRD lacks is named in the condition',
  async () => {
    const xr = await createXr('no-field');
    await setAddress(plane.kube, placed(MANIFESTS.Service, 'no-field'), FIRST);
    const stored = await until(xr, 'FieldNotInXRD');
    expect(condition(stored, 'GatewayReady')?.message).toContain('lacks status.nowhere');
  },
  TIMEOUT,
);

test.concurrent(
  'a custom resource that is no XR is refused before it is made',
  async () => {
    const stored = await until(await createXr('no-xr'), 'InvalidInput');
    expect(condition(stored, 'GatewayReady')?.message).toContain(
      'kind ProviderConfig of helm.m.crossplane.io/v1beta1',
    );
    expect(stored.spec.crossplane.resourceRefs ?? []).toEqual([]);
  },
  TIMEOUT,
);

/** The provider's verdict on a query: whether it holds, or its error. */
async function providerSays(name: string, { apiVersion, kind, metadata }: KubeObject, celQuery: string) {
  const object = await plane.kube.apply({
    ...ref(kinds.Object, name, 'default'),
    spec: {
      managementPolicies: ['Observe'],
      providerConfigRef,
      readiness: { policy: 'DeriveFromCelQuery', celQuery },
      forProvider: {
        manifest: { apiVersion, kind, metadata: { name: metadata.name, namespace: 'default' } },
      },
    },
  });
  const judged = await plane.kube.waitFor(object, (now) => condition(now, 'Ready'), PATIENCE);
  await plane.kube.delete(object);
  return condition(judged, 'Ready')?.message ?? isTrue(judged, 'Ready');
}

test.concurrent(
  "the provider and the function agree on Envoy Gateway's own reports",
  async () => {
    const allCriteria = [
      { require: 'Address', queries: [] },
      { require: 'Programmed', queries: [] },
      { require: 'Address', policy: 'AllTrue', queries: [] },
    ] as const;
    for (const file of readdirSync(projectFile('test/fixtures/gateways'))) {
      const [{ spec, status }] = readManifests(`test/fixtures/gateways/${file}`);
      const name = file.replace('.yaml', '');
      const created = await workload.kube.apply({ ...ref(kinds.Gateway, name, 'default'), spec });
      const live = await workload.kube.patchStatus(created, status);
      const theirs = await Promise.all(
        allCriteria.map((criteria, index) =>
          providerSays(`${name}-${index}`, live, gateQuery(gateway, criteria)),
        ),
      );
      const ours = allCriteria.map(
        (criteria) => diagnose(gateway, GatewayView.of(live), criteria) === undefined,
      );
      expect({ name, verdicts: theirs }).toEqual({ name, verdicts: ours });
    }
  },
  TIMEOUT,
);

test.concurrent(
  'and on DeriveFromObject, and on which addresses are usable',
  async () => {
    const created = await workload.kube.apply(placed(MANIFESTS.Gateway, 'default'));
    const status = gatewayStatus(FIRST);
    const query = gateQuery(gateway, { require: 'Address', policy: 'DeriveFromObject', queries: [] });
    await workload.kube.patchStatus(created, status);
    expect(await providerSays('not-ready', created, query)).toBe(false);
    await workload.kube.patchStatus(created, { conditions: [{ ...status.conditions[0], type: 'Ready' }] });
    expect(await providerSays('ready', created, query)).toBe(true);

    // The API server keeps most of these out of a Gateway's status, so a ConfigMap holds them.
    const usable = ['10.0.0.1', '2001:db8::1', '::ffff:10.0.0.1', '1:2:3:4:5:6:7::', 'lb.example.com', 'LB.'];
    const unusable = [
      '10.0.0.1:80',
      'a..b',
      '0.0.0.0',
      '::',
      '',
      '1.2.3',
      '256.0.0.1',
      '1:2:3:4::5:6:7:8',
      '-a',
    ];
    const values = [...usable, ...unusable];
    expect(values.filter(addressKind)).toEqual(usable);
    const data = Object.fromEntries(
      values.map((value, index) => [`${usable.includes(value)}-${index}`, value]),
    );
    const configMap = await workload.kube.apply({ ...ref(kinds.ConfigMap, 'addresses', 'default'), data });
    const agrees = `object.data.all(key, (${usableInCel('object.data[key]')}) == key.startsWith("true"))`;
    expect(await providerSays('addresses', configMap, agrees)).toBe(true);
  },
  TIMEOUT,
);
