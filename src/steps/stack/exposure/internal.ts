// The annotations that ask a cloud for an internal load balancer. The function cannot tell which cloud a cluster is in, so a
// Service gets those of every cloud, and each cloud ignores the others'.
//
// To add or remove one replaces the load balancer, and so its address. That is why only a new Service gets them, and why a
// Service that has them keeps them until its source ranges let in a client that an internal load balancer could not serve.
import { merge } from '../../../util/json-edit.ts';
import { fieldOf, type JsonObject } from '../../../util/json.ts';
import { isPrivate } from './ranges.ts';

const BY_CLOUD: Readonly<Record<string, JsonObject>> = {
  // Kubernetes's own controller for AWS reads the first. The AWS Load Balancer Controller and EKS Auto Mode read the second.
  AWS: {
    'service.beta.kubernetes.io/aws-load-balancer-internal': 'true',
    'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal',
  },
  Azure: { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' },
  Google: { 'networking.gke.io/load-balancer-type': 'Internal' },
  Alibaba: { 'service.beta.kubernetes.io/alibaba-cloud-loadbalancer-address-type': 'intranet' },
  IBM: { 'service.kubernetes.io/ibm-load-balancer-cloud-provider-ip-type': 'private' },
  Nebius: { 'nebius.com/load-balancer-type': 'internal' },
  OpenStack: { 'service.beta.kubernetes.io/openstack-internal-load-balancer': 'true' },
  // The second is for its network load balancers.
  Oracle: {
    'service.beta.kubernetes.io/oci-load-balancer-internal': 'true',
    'oci-network-load-balancer.oraclecloud.com/internal': 'true',
  },
};

/** What the user states about the Service. */
export interface StatedService {
  readonly annotations: JsonObject;
  readonly sourceRanges: readonly string[];
  readonly loadBalancerIP: string | undefined;
}

/** For a load balancer that does not exist yet. If the user gives an annotation another value, that cloud gets none of ours. */
export function internalAnnotations({
  annotations,
  sourceRanges,
  loadBalancerIP,
}: StatedService): JsonObject {
  // An internal load balancer can neither serve a public client nor have a public address.
  if (![...sourceRanges, ...(loadBalancerIP ? [loadBalancerIP] : [])].every(isPrivate)) return {};
  return merge(
    ...Object.values(BY_CLOUD).filter((ours) =>
      Object.entries(ours).every(([key, value]) => (fieldOf(annotations, key) ?? value) === value),
    ),
  );
}

/** Those of them that the Service has already. */
export function internalAnnotationsToKeep(stated: StatedService, installed: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(internalAnnotations(stated)).filter(([key, value]) => fieldOf(installed, key) === value),
  );
}
