// Stand-ins for the other functions in the examples' pipelines, so that a render needs no Docker.
import { promisify } from 'node:util';
import {
  FunctionRunnerServiceService,
  Ready,
  Resource,
  type RunFunctionRequest,
  RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { type sendUnaryData, Server, ServerCredentials, type ServerUnaryCall } from '@grpc/grpc-js';

type Resources = Record<string, Resource>;
type StandIn = (observed: Resources, desired: Resources, request: RunFunctionRequest) => void;

const isReady = (observed: Resource | undefined) =>
  observed?.resource?.status?.conditions?.some((c: any) => c.type === 'Ready' && c.status === 'True');

function copyField(from: any, to: any, { fromFieldPath, toFieldPath }: Record<string, string>): void {
  const value = fromFieldPath.split('.').reduce((parent, key) => parent?.[key], from);
  if (value === undefined) return;
  const path = toFieldPath.split('.');
  path.slice(0, -1).reduce((parent, key) => (parent[key] ??= {}), to)[path.at(-1)!] = value;
}

/** Knows bases, and patches from and to the composite with dotted paths. */
const patchAndTransform: StandIn = (observed, desired, request) => {
  const composite = (request.desired!.composite ??= Resource.fromPartial({}));
  for (const { name, base, patches = [] } of request.input?.resources ?? []) {
    for (const patch of patches) {
      if (patch.type === 'FromCompositeFieldPath') {
        copyField(request.observed?.composite?.resource, base, patch);
      } else if (patch.type === 'ToCompositeFieldPath') {
        copyField(observed[name]?.resource, (composite.resource ??= {}), patch);
      } else throw new Error(`The stand-in knows no patch of type ${patch.type}.`);
    }
    const ready = isReady(observed[name]) ? Ready.READY_TRUE : Ready.READY_UNSPECIFIED;
    desired[name] = Resource.fromPartial({ resource: base, ready });
  }
};

const autoReady: StandIn = (observed, desired) => {
  for (const [key, resource] of Object.entries(desired)) {
    if (resource.ready === Ready.READY_UNSPECIFIED && isReady(observed[key]))
      resource.ready = Ready.READY_TRUE;
  }
};

/** A function at rest: it asks again for what it has composed, which is all but Gate's observer. */
const modelplane: StandIn = (observed, desired) => {
  for (const [key, { resource: { apiVersion, kind, spec } = {} }] of Object.entries(observed)) {
    if (key === 'gateway-observer') continue;
    desired[key] = Resource.fromPartial({ resource: { apiVersion, kind, spec }, ready: Ready.READY_TRUE });
  }
};

export const STAND_INS: Record<string, StandIn> = {
  'function-patch-and-transform': patchAndTransform,
  'function-auto-ready': autoReady,
  'modelplane-serving-stack': modelplane,
  'modelplane-inference-cluster': modelplane,
};

export function serverOf(standIn: StandIn): Server {
  const server = new Server();
  server.addService(FunctionRunnerServiceService, {
    runFunction(
      { request }: ServerUnaryCall<RunFunctionRequest, RunFunctionResponse>,
      respond: sendUnaryData<RunFunctionResponse>,
    ) {
      const desired = (request.desired ??= { composite: undefined, resources: {} });
      standIn(request.observed?.resources ?? {}, desired.resources, request);
      respond(null, RunFunctionResponse.fromPartial({ meta: { tag: request.meta?.tag }, desired }));
    },
  });
  return server;
}

async function serve(name: string, standIn: StandIn) {
  const server = serverOf(standIn);
  const port = await promisify(server.bindAsync.bind(server))(
    '127.0.0.1:0',
    ServerCredentials.createInsecure(),
  );
  return { name, address: `127.0.0.1:${port}`, stop: () => server.forceShutdown() };
}

export const startStandIns = () =>
  Promise.all(Object.entries(STAND_INS).map(([name, standIn]) => serve(name, standIn)));
