// An earlier step, as a server of its own. A ConfigMap stands for the cloud's cluster, and a label on the XR
// says when that is ready.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  FunctionRunnerServiceService,
  Ready,
  type RunFunctionRequest,
  RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';

const runFunction: handleUnaryCall<RunFunctionRequest, RunFunctionResponse> = ({ request }, reply) => {
  const provisioned = request.observed?.composite?.resource?.metadata.labels?.provisioned;
  const cluster = {
    resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'cloud-cluster' } },
    ready: provisioned ? Ready.READY_TRUE : Ready.READY_FALSE,
  };
  reply(null, RunFunctionResponse.fromPartial({ desired: { resources: { 'cloud-cluster': cluster } } }));
};

const [address, , serverDir, clientDir] = process.argv.slice(2);
const [key, cert] = ['tls.key', 'tls.crt'].map((file) => readFileSync(join(serverDir, file)));
// OpenSSL takes Crossplane's certificates for self-signed, so the client's own is the one to trust.
const trusted = readFileSync(join(clientDir, 'tls.crt'));
const server = new Server();
server.addService(FunctionRunnerServiceService, { runFunction });
const mutualTls = ServerCredentials.createSsl(trusted, [{ private_key: key, cert_chain: cert }], true);
server.bindAsync(address, mutualTls, (error) => {
  if (error) throw error;
});
