import { Capability, Ready, Severity, Status, Target } from '@crossplane-org/function-sdk-typescript';

/**
 * A .proto file, as reflection describes it to a client. The SDK ships no descriptors, so the names, numbers
 * and types are stated here. The tests check them against the SDK's codec.
 */
export interface ProtoFile {
  readonly package: string;
  readonly service: string;
  readonly methods: Readonly<Record<string, { takes: string; returns: string; streams?: boolean }>>;
  /** A message's fields, in the order of their numbers from 1. `T[]` is a list, and `T{}` a map by string. */
  readonly messages: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** An enum's values, in the order of their numbers from 0. */
  readonly enums: Readonly<Record<string, readonly string[]>>;
}

const STRUCT = '.google.protobuf.Struct';

export const FUNCTION_RUNNER: ProtoFile = {
  package: 'apiextensions.fn.proto.v1',
  service: 'FunctionRunnerService',
  methods: { RunFunction: { takes: 'RunFunctionRequest', returns: 'RunFunctionResponse' } },
  messages: {
    RunFunctionRequest: {
      meta: 'RequestMeta',
      observed: 'State',
      desired: 'State',
      input: STRUCT,
      context: STRUCT,
      extra_resources: 'Resources{}',
      credentials: 'Credentials{}',
      required_resources: 'Resources{}',
      required_schemas: 'Schema{}',
    },
    RunFunctionResponse: {
      meta: 'ResponseMeta',
      desired: 'State',
      results: 'Result[]',
      context: STRUCT,
      requirements: 'Requirements',
      conditions: 'Condition[]',
      output: STRUCT,
    },
    RequestMeta: { tag: 'string', capabilities: 'Capability[]' },
    ResponseMeta: { tag: 'string', ttl: '.google.protobuf.Duration' },
    State: { composite: 'Resource', resources: 'Resource{}' },
    Resource: { resource: STRUCT, connection_details: 'bytes{}', ready: 'Ready' },
    Resources: { items: 'Resource[]' },
    Credentials: { credential_data: 'CredentialData' },
    CredentialData: { data: 'bytes{}' },
    Schema: { openapi_v3: STRUCT },
    Requirements: {
      extra_resources: 'ResourceSelector{}',
      resources: 'ResourceSelector{}',
      schemas: 'SchemaSelector{}',
    },
    ResourceSelector: {
      api_version: 'string',
      kind: 'string',
      match_name: 'string',
      match_labels: 'MatchLabels',
      namespace: 'string',
    },
    MatchLabels: { labels: 'string{}' },
    SchemaSelector: { api_version: 'string', kind: 'string' },
    Result: { severity: 'Severity', message: 'string', reason: 'string', target: 'Target' },
    Condition: { type: 'string', status: 'Status', reason: 'string', message: 'string', target: 'Target' },
  },
  enums: {
    Capability: namesOf(Capability),
    Ready: namesOf(Ready),
    Severity: namesOf(Severity),
    Status: namesOf(Status),
    Target: namesOf(Target),
  },
};

export const HEALTH: ProtoFile = {
  package: 'grpc.health.v1',
  service: 'Health',
  methods: {
    Check: { takes: 'HealthCheckRequest', returns: 'HealthCheckResponse' },
    Watch: { takes: 'HealthCheckRequest', returns: 'HealthCheckResponse', streams: true },
  },
  messages: { HealthCheckRequest: { service: 'string' }, HealthCheckResponse: { status: 'ServingStatus' } },
  enums: { ServingStatus: ['UNKNOWN', 'SERVING', 'NOT_SERVING', 'SERVICE_UNKNOWN'] },
};

/** A TypeScript enum also maps each number to its name, and lists those keys in order. */
function namesOf(values: Readonly<Record<number, string>>): string[] {
  return Object.entries(values).flatMap(([key, name]) => (Number(key) >= 0 ? [name] : []));
}
