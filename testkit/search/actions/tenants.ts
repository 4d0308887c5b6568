// What a tenant does with pools and routes.
import { CONFIG_USAGE } from '../../model/namespaces.ts';
import {
  existing,
  GPUS,
  NAMESPACE,
  newPool,
  newRoute,
  podsOf,
  POOLS,
  type Route,
  ROUTES,
  WORKLOADS,
} from '../intent.ts';
import { NOT_NOW, type Random } from '../random.ts';
import type { Run } from '../run.ts';
import { isXr } from '../scheduler.ts';
import type { Action, Actions } from './action.ts';

type Role = 'pool' | 'route' | 'service';

const SELECTORS = [undefined, ...GPUS];

const anyOf = ({ intent }: Run, role: Role, random: Random): any =>
  random.pick(existing<any>(intent[`${role}s`]));

export function editing(weight: number, role: Role, fields: (tenant: any, random: Random) => object): Action {
  return {
    weight,
    play(run, random) {
      const tenant = anyOf(run, role, random);
      const changes = fields(tenant, random);
      run.edit((intent) => Object.assign(intent[`${role}s`][tenant.name], changes));
      return `set ${JSON.stringify(changes, (_, value) => value ?? null)} on ${role} ${tenant.name}`;
    },
  };
}

function creating(role: Role, names: string[], make: (name: string, random: Random) => any): Action {
  return {
    weight: 3,
    play(run, random) {
      if (run.world.store.isTerminating(NAMESPACE)) throw NOT_NOW;
      const tenant = make(random.pick(names.filter((name) => !run.xr(role, name))), random);
      run.edit((intent) => (intent[`${role}s`][tenant.name] = tenant));
      return `create ${role} ${JSON.stringify(tenant)}`;
    },
  };
}

export function deleting(role: Role): Action {
  return {
    weight: 3,
    play(run, random) {
      const { name } = anyOf(run, role, random);
      const propagation = random.oneIn(4) ? 'Foreground' : 'Background';
      run.edit((intent) => (intent[`${role}s`][name].deleted = true));
      run.world.delete(run.xr(role, name), { propagation });
      return `delete ${role} ${name} in the ${propagation.toLowerCase()}`;
    },
  };
}

const deleteNamespace: Action = {
  weight: 3,
  play(run, random) {
    const { store } = run.world;
    const content = store.filter(({ metadata }) => metadata.namespace === NAMESPACE);
    // The policy keeps a ProviderConfigUsage that exists. For a moment after a restore, or after a deletion in the
    // foreground has begun, an Object has none, and docs/deleting.md has the way out of that.
    const lacksConfigUsage = (each: any) =>
      each.kind === 'Object' && each.metadata.finalizers?.length > 0 && !store.notesOf(each).config;
    if (content.length === 0 || store.isTerminating(NAMESPACE) || content.some(lacksConfigUsage))
      throw NOT_NOW;

    const kinds = random.shuffled([CONFIG_USAGE, 'Object', 'Usage', 'ServingPool', 'ModelRoute']);
    const asArgoCd = random.oneIn(4);
    run.edit(({ pools, routes, keys, services }) =>
      [pools, routes, keys, services].flatMap(Object.values).forEach((each) => (each.deleted = true)),
    );
    run.world.deleteNamespace(NAMESPACE, kinds);
    for (const xr of asArgoCd ? content.filter(isXr) : [])
      run.world.delete(xr, { propagation: 'Foreground' });
    return `delete the tenant's namespace${asArgoCd ? ', and its XRs in the foreground' : ''}, in the order ${kinds.join(', ')}`;
  },
};

const selecting = (role: Role, selectors: (string | undefined)[]) =>
  editing(1, role, ({ gpu }, random) => ({ gpu: random.other(selectors, gpu) }));

export const TENANT_ACTIONS: Actions = {
  'create-pool': creating('pool', POOLS, (name, random) => newPool(name, random.pick(SELECTORS))),
  'create-route': creating('route', ROUTES, (name, random) =>
    newRoute(name, random.pick(POOLS), 1 + random.below(2)),
  ),
  'delete-pool': deleting('pool'),
  'delete-route': deleting('route'),
  'delete-namespace': deleteNamespace,
  'pool-selector': { ...selecting('pool', SELECTORS), weight: 2 },
  'route-selector': selecting('route', SELECTORS),
  'pool-selector-typo': selecting('pool', ['H100']),
  'route-selector-typo': selecting('route', ['H100']),
  'pool-port': editing(1, 'pool', ({ port }) => ({ port: port + 1 })),
  'pool-picker': editing(3, 'pool', ({ noPicker }) => ({ noPicker: !noPicker })),
  'route-readiness': editing(1, 'route', ({ require }) => ({ require: require ? undefined : 'Serving' })),
  'route-drain': editing(1, 'route', ({ drainSeconds }, random) => ({
    drainSeconds: random.other([undefined, 0, 30], drainSeconds),
  })),
  'route-failover': editing(1, 'route', ({ failoverAfterSeconds }, random) => ({
    failoverAfterSeconds: random.other([undefined, 1, 30], failoverAfterSeconds),
  })),
  'route-timeout': editing(1, 'route', ({ timeout }, random) => ({
    timeout: random.other(['0s', '30s'], timeout),
  })),
  'route-replicas': editing(2, 'route', ({ replicas }) => ({ replicas: 3 - replicas })),
  'route-pool': editing(2, 'route', ({ pool }, random) => ({ pool: random.other([...POOLS, 'vlm'], pool) })),

  pods: {
    weight: 5,
    beforeUpgrade: true,
    play(run, random) {
      const [workload, { name }] = [random.pick(WORKLOADS), anyOf(run, 'pool', random)];
      const kind = random.pick(['servers', 'servers', 'pickers'] as const);
      const now = podsOf(run.intent, workload, name);
      const count = random.other([0, 0, 1, 2], now[kind]);
      run.edit(({ pods }) => (pods[workload][name] = { ...now, [kind]: count }));
      return `pool ${name} has ${count} Ready ${kind} on ${workload}`;
    },
  },

  'widen-pool-and-point-route': {
    weight: 1,
    play(run, random) {
      const route: Route = anyOf(run, 'route', random);
      const { name } = random.pick(existing(run.intent.pools).filter((pool) => pool.name !== route.pool));
      run.edit(({ pools, routes }) => {
        pools[name].gpu = undefined;
        routes[route.name].pool = name;
      });
      return `in one apply, let pool ${name} select every cluster and point route ${route.name} at it`;
    },
  },
};
