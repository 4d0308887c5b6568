// What a tenant does with a ModelService, and an administrator with front doors. Only `--keys` draws these.
import { existing, GPUS, NAMESPACE, SERVICE } from '../intent.ts';
import { NOT_NOW } from '../random.ts';
import type { Actions } from './action.ts';
import { deleting, editing } from './tenants.ts';

export const SERVICE_ACTIONS: Actions = {
  'create-service': {
    weight: 30,
    play(run, random) {
      if (run.xr('service', SERVICE) || run.world.store.isTerminating(NAMESPACE)) throw NOT_NOW;
      const { name } = random.pick(existing(run.intent.clusters));
      const service = { name: SERVICE, anonymous: random.oneIn(4) };
      run.edit(({ clusters, services }) => {
        clusters[name].frontDoor = true;
        services[SERVICE] = service;
      });
      return `in one apply, make ${name} a front door and create service ${JSON.stringify(service)}`;
    },
  },

  'front-door': {
    weight: 5,
    play(run, random) {
      const { name, frontDoor } = random.pick(existing(run.intent.clusters));
      run.edit(({ clusters }) => (clusters[name].frontDoor = !frontDoor));
      return `set frontDoor to ${!frontDoor} on cluster ${name}`;
    },
  },

  'delete-service': deleting('service'),
  'service-access': editing(4, 'service', ({ anonymous }) => ({ anonymous: !anonymous })),
  'service-fallback': editing(2, 'service', ({ fallback }, random) => ({
    fallback: random.other([undefined, ...GPUS], fallback),
  })),
};
