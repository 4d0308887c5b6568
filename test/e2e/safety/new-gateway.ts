// The moment between the creation of a Gateway and its ownership check lasts about a second. A policy makes it last.
import { kinds, type Plane, ref, type Workload } from '../../../testkit/plane/index.ts';
import { createCluster, PATIENCE } from '../cluster/cluster.ts';
import { deleteWhole } from './support.ts';

const NAME = 'short-lived';

/** Refuses the Gateway's Object the policies that it gets for passing the check. */
function holdTheMoment() {
  const common = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: NAME } };
  const rule = { apiGroups: ['kubernetes.m.crossplane.io'], apiVersions: ['*'], resources: ['objects'] };
  const expression = `object.metadata.namespace != '${NAME}' ||
    object.metadata.annotations['crossplane.io/composition-resource-name'] != 'gateway' ||
    !('*' in object.spec.managementPolicies)`;
  return [
    {
      ...common,
      kind: 'ValidatingAdmissionPolicy',
      spec: {
        matchConstraints: { resourceRules: [{ ...rule, operations: ['UPDATE'] }] },
        validations: [{ expression }],
      },
    },
    {
      ...common,
      kind: 'ValidatingAdmissionPolicyBinding',
      spec: { policyName: NAME, validationActions: ['Deny'] },
    },
  ];
}

export async function newGatewayGoesWithItsStack(plane: Plane, workload: Workload): Promise<void> {
  for (const each of holdTheMoment()) await plane.kube.apply(each);
  const cluster = await createCluster(plane, workload, NAME);
  await workload.cloud.service(cluster.gateway, PATIENCE);
  const gatewayClass = ref(kinds.GatewayClass, NAME);
  await workload.kube.waitFor(gatewayClass, ({ metadata }) => metadata.finalizers?.length, PATIENCE);

  await deleteWhole(plane, cluster.xr);
  const policies = cluster
    .versions('Object')
    .filter(({ spec }) => spec.forProvider.manifest.kind === 'Gateway')
    .flatMap(({ spec }) => spec.managementPolicies);
  expect(new Set(policies)).toEqual(new Set(['Observe', 'Create', 'Delete']));
  for (const each of [cluster.gateway, gatewayClass]) expect(await workload.kube.find(each)).toBeUndefined();
}
