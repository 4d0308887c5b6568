// What a tenant does with keys and canaries. Only `--keys` draws these.
import { existing, KEYS, NAMESPACE, POOLS, ROUTES } from '../intent.ts';
import { NOT_NOW } from '../random.ts';
import type { Actions } from './action.ts';
import { editing } from './tenants.ts';

const SCOPES = [undefined, ...ROUTES];

export const KEY_ACTIONS: Actions = {
  'route-access': editing(14, 'route', ({ keyed }) => ({ keyed: !keyed })),

  'route-canary': editing(8, 'route', (_, random) => ({
    canary: random.oneIn(5) ? undefined : { pool: random.pick(POOLS), percent: random.pick([0, 10, 100]) },
  })),

  'create-key': {
    weight: 14,
    play(run, random) {
      if (run.world.store.isTerminating(NAMESPACE)) throw NOT_NOW;
      const name = random.pick(KEYS.filter((each) => !run.xr('key', each)));
      const key = { name, route: random.pick(SCOPES), serial: (run.intent.keys[name]?.serial ?? 0) + 1 };
      run.edit(({ keys }) => (keys[name] = key));
      return `create key ${name} for ${key.route ?? 'every route'}`;
    },
  },

  'key-routes': {
    weight: 3,
    play(run, random) {
      const { name, route: before } = random.pick(existing(run.intent.keys));
      const route = random.other(SCOPES, before);
      run.edit(({ keys }) => (keys[name].route = route));
      return `let key ${name} open ${route ?? 'every route'}`;
    },
  },

  'delete-key': {
    weight: 7,
    play(run, random) {
      const { name } = random.pick(existing(run.intent.keys));
      const propagation = random.oneIn(4) ? 'Foreground' : 'Background';
      run.edit(({ keys }) => (keys[name].deleted = true));
      run.world.delete(run.xr('key', name), { propagation });
      return `delete key ${name} in the ${propagation.toLowerCase()}`;
    },
  },
};
