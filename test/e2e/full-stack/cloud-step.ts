// An earlier step, as a server of its own. A ConfigMap stands for the cloud's cluster, and a label on the XR
// says when that is ready.
import { Ready } from '@crossplane-org/function-sdk-typescript';
import { serveFunction } from '../../../testkit/plane/stand-ins/function.ts';

serveFunction((request) => {
  const provisioned = request.observed?.composite?.resource?.metadata.labels?.provisioned;
  const cluster = {
    resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'cloud-cluster' } },
    ready: provisioned ? Ready.READY_TRUE : Ready.READY_FALSE,
  };
  return { desired: { resources: { 'cloud-cluster': cluster } } };
});
