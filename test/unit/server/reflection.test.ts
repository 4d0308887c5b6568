import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { create, createFileRegistry, fromBinary, fromJson, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema, FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import { RunFunctionRequest, RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { loadSync } from '@grpc/proto-loader';
import { startServer, type TestServer } from '../../../testkit/support/server.ts';

const SERVICE = 'apiextensions.fn.proto.v1.FunctionRunnerService';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function reflect(request: object, version = 'v1'): Promise<any> {
  const proto = new URL(`../../../dist/proto/grpc/reflection/${version}/reflection.proto`, import.meta.url);
  const service: any = loadSync(fileURLToPath(proto))[`grpc.reflection.${version}.ServerReflection`];
  const { path, requestSerialize, responseDeserialize } = service.ServerReflectionInfo;
  const stream = server.client.makeBidiStreamRequest(path, requestSerialize, responseDeserialize);
  stream.end(request);
  return (await once(stream, 'data'))[0];
}

async function describedMethod() {
  const { fileDescriptorResponse } = await reflect({ fileContainingSymbol: SERVICE });
  const files: Uint8Array[] = fileDescriptorResponse.fileDescriptorProto;
  const file = files.reverse().map((bytes) => fromBinary(FileDescriptorProtoSchema, bytes));
  return createFileRegistry(create(FileDescriptorSetSchema, { file })).getService(SERVICE)!.method
    .runFunction!;
}

test.each(['v1', 'v1alpha'])('reflection %s lists the services', async (version) => {
  const { listServicesResponse } = await reflect({ listServices: '*' }, version);
  expect(listServicesResponse.service).toEqual([{ name: SERVICE }, { name: 'grpc.health.v1.Health' }]);
});

const resource = { resource: { kind: 'A' }, connectionDetails: { key: 'AQI=' }, ready: 'READY_FALSE' };
const state = { composite: resource, resources: { a: resource } };
const kind = { apiVersion: 'v1', kind: 'Secret' };

test('the SDK reads every field of a request that is built from the description', async () => {
  const request = {
    meta: { tag: 't', capabilities: ['CAPABILITY_CONDITIONS'] },
    observed: state,
    desired: { composite: resource },
    input: { a: 1 },
    context: { b: 2 },
    extraResources: { c: { items: [resource] } },
    credentials: { d: { credentialData: { data: { key: 'AQI=' } } } },
    requiredResources: { e: { items: [resource] } },
    requiredSchemas: { f: { openapiV3: { type: 'object' } } },
  };
  const { input } = await describedMethod();
  const bytes = toBinary(input, fromJson(input, request));
  expect(RunFunctionRequest.toJSON(RunFunctionRequest.decode(bytes))).toEqual(request);
});

test('the SDK reads every field of a response that is built from the description', async () => {
  const target = 'TARGET_COMPOSITE_AND_CLAIM';
  const response = {
    desired: state,
    results: [{ severity: 'SEVERITY_WARNING', message: 'm', reason: 'R', target }],
    context: { a: 1 },
    requirements: {
      extraResources: { b: { ...kind, matchName: 'b', namespace: 'n' } },
      resources: { c: { ...kind, matchLabels: { labels: { d: 'e' } } } },
      schemas: { f: kind },
    },
    conditions: [{ type: 'T', status: 'STATUS_CONDITION_FALSE', reason: 'R', message: 'm', target }],
    output: { g: 2 },
  };
  const { output } = await describedMethod();
  const bytes = toBinary(output, fromJson(output, { ...response, meta: { tag: 't', ttl: '5s' } }));
  expect(RunFunctionResponse.toJSON(RunFunctionResponse.decode(bytes))).toEqual({
    ...response,
    meta: { tag: 't', ttl: { seconds: 5 } },
  });
});
