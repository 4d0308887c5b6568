// Every reason that a condition can have. The types below, docs/reference.md and the Argo CD health check all follow
// from this table, and a test requires a section for each reason in docs/troubleshooting.md.
import type { Condition } from './plan.ts';
import { clip } from './message.ts';

/** In the order in which they best explain an XR that is not ready. */
export const CONDITION_TYPES = [
  'Schedulable',
  'GatewayReady',
  'ComponentsReady',
  'BackendReady',
  'ProxyReady',
  'PoolsReady',
  'ReplicasScheduled',
  'FrontDoorsReady',
  'Serving',
  'RoutesReady',
  'KeysApplied',
  'CanaryApplied',
  'KeyReady',
  'DeletionPolicyApplied',
  'Drained',
  'ClustersListed',
] as const;
export type ConditionType = (typeof CONDITION_TYPES)[number];

interface ReasonFacts {
  /** The conditions that can have this reason. */
  readonly on: readonly ConditionType[];
  /** `good` makes the condition True. The others make it False, and `broken` means that someone must act. */
  readonly health: 'good' | 'waiting' | 'broken';
  /** Whether a Gateway that comes to have this reason causes a Warning event. */
  readonly warns?: true;
  /** Whether it means that the Gateway has no address. */
  readonly noAddress?: true;
}

/** An InferenceCluster repeats its ServingStack's root cause in these two. */
const CLUSTER = ['BackendReady', 'Schedulable'] as const;
const GATEWAY = ['GatewayReady', ...CLUSTER] as const;
const COMPONENTS = ['ComponentsReady', ...CLUSTER] as const;

const TABLE = {
  InvalidInput: { on: CONDITION_TYPES, health: 'broken' },
  Restoring: { on: CONDITION_TYPES, health: 'waiting' },
  SyncFailed: { on: [...GATEWAY, 'ComponentsReady', 'ProxyReady'], health: 'broken', warns: true },

  WaitingForDependencies: { on: GATEWAY, health: 'waiting' },
  AddressHeld: { on: GATEWAY, health: 'broken', warns: true, noAddress: true },
  NotAccepted: { on: GATEWAY, health: 'broken', warns: true },
  WaitingForController: { on: [...GATEWAY, 'ProxyReady'], health: 'waiting', noAddress: true },
  AddressNotAssigned: { on: GATEWAY, health: 'waiting', noAddress: true },
  NotProgrammed: { on: GATEWAY, health: 'waiting' },
  QueryNotSatisfied: { on: GATEWAY, health: 'waiting' },
  WaitingForProvider: { on: GATEWAY, health: 'waiting' },
  FieldNotInXRD: { on: GATEWAY, health: 'broken', warns: true },

  // A new cluster has this reason too, until its first proxy pod has started.
  NoProxy: { on: ['ProxyReady'], health: 'waiting' },

  Conflict: {
    on: [...COMPONENTS, 'PoolsReady', 'RoutesReady', 'KeyReady', 'FrontDoorsReady'],
    health: 'broken',
  },
  ComponentFailed: { on: COMPONENTS, health: 'broken' },
  WaitingForComponents: { on: COMPONENTS, health: 'waiting' },

  Cordoned: { on: ['Schedulable'], health: 'waiting' },
  Draining: { on: ['Schedulable', 'Serving'], health: 'waiting' },

  NotDraining: { on: ['Drained'], health: 'waiting' },
  RoutesRemain: { on: ['Drained'], health: 'waiting' },
  Drained: { on: ['Drained'], health: 'good' },

  WaitingForLookup: {
    on: ['PoolsReady', 'ReplicasScheduled', 'Drained', 'KeyReady', 'FrontDoorsReady', 'ClustersListed'],
    health: 'waiting',
  },
  NoMatchingClusters: { on: ['PoolsReady'], health: 'waiting' },
  NamespaceNotAllowed: { on: ['PoolsReady', 'FrontDoorsReady'], health: 'broken' },
  WaitingForPools: { on: ['PoolsReady', 'ReplicasScheduled'], health: 'waiting' },
  PoolNotFound: { on: ['ReplicasScheduled'], health: 'waiting' },
  DuplicateModel: { on: ['ReplicasScheduled'], health: 'broken' },
  InsufficientCapacity: { on: ['ReplicasScheduled'], health: 'waiting' },
  WaitingForRoutes: { on: ['RoutesReady', 'FrontDoorsReady'], health: 'waiting' },
  NoFrontDoor: { on: ['FrontDoorsReady'], health: 'waiting' },
  PolicyRefused: { on: ['FrontDoorsReady'], health: 'broken' },

  RevocationPending: { on: ['KeysApplied'], health: 'waiting' },
  TooManyKeys: { on: ['KeysApplied', 'KeyReady'], health: 'broken' },
  WaitingForEndpoints: { on: ['KeysApplied', 'KeyReady'], health: 'waiting' },
  WaitingForSecret: { on: ['KeyReady'], health: 'waiting' },
  SecretLost: { on: ['KeyReady'], health: 'broken' },
  OpensNothing: { on: ['KeyReady'], health: 'waiting' },

  WaitingForCanary: { on: ['CanaryApplied'], health: 'waiting' },
  CanaryRefused: { on: ['CanaryApplied'], health: 'broken' },

  // Each of these is also what a new route shows while its model loads, so none means that someone must act.
  Unknown: { on: ['Serving'], health: 'waiting' },
  NotRouted: { on: ['Serving'], health: 'waiting' },
  NoServers: { on: ['Serving'], health: 'waiting' },
  NoPicker: { on: ['Serving'], health: 'waiting' },
  Serving: { on: ['Serving'], health: 'good' },

  ApplyingDeletionPolicy: { on: ['DeletionPolicyApplied'], health: 'waiting' },
  Orphan: { on: ['DeletionPolicyApplied'], health: 'good' },
  Delete: { on: ['DeletionPolicyApplied'], health: 'good' },

  Scheduled: { on: ['ReplicasScheduled'], health: 'good' },
  ChangingPool: { on: ['RoutesReady'], health: 'good' },
  Degraded: { on: ['ComponentsReady', 'PoolsReady', 'FrontDoorsReady', 'ClustersListed'], health: 'good' },
  Available: {
    on: [
      ...GATEWAY,
      'ComponentsReady',
      'ProxyReady',
      'PoolsReady',
      'RoutesReady',
      'KeysApplied',
      'CanaryApplied',
      'KeyReady',
      'FrontDoorsReady',
      'ClustersListed',
    ],
    health: 'good',
  },
} as const satisfies Record<string, ReasonFacts>;

type AnyReason = keyof typeof TABLE;

export const REASONS: Readonly<Record<AnyReason, ReasonFacts>> = TABLE;

/** The reasons that a condition of this type can have. */
export type Reason<T extends ConditionType = ConditionType> = {
  [R in AnyReason]: T extends (typeof TABLE)[R]['on'][number] ? R : never;
}[AnyReason];

/** What a step concludes about one condition. Whether the condition is True follows from the reason. */
export type Verdict<T extends ConditionType = ConditionType> = {
  [Type in T]: { readonly reason: Reason<Type>; readonly message: string };
}[T];

export type Verdicts = { readonly [T in ConditionType]?: Verdict<T> | undefined };

/** For a reason that was read from a resource, and so can be any text. */
export function isReasonOf<T extends ConditionType>(type: T, text: string | undefined): text is Reason<T> {
  return Object.entries(REASONS).some(([reason, { on }]) => reason === text && on.includes(type));
}

export function isGood(reason: AnyReason): boolean {
  return REASONS[reason].health === 'good';
}

/** `prefix` tells the conditions of several steps in one pipeline apart. */
export function conditionsFrom(verdicts: Verdicts, prefix = ''): Condition[] {
  return Object.entries<Verdict | undefined>(verdicts).flatMap(([type, verdict]) =>
    verdict
      ? {
          type: prefix + type,
          status: isGood(verdict.reason),
          reason: verdict.reason,
          message: clip(verdict.message),
        }
      : [],
  );
}
