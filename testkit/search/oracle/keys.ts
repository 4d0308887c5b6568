// At rest, a keyed route lets in just the keys that open it, and no ApiKey has had two keys.
import { connect } from '../../model/configs.ts';
import { keyIn, send, type World } from '../../model/index.ts';
import { Finding } from '../finding.ts';
import { existing, type Intent, NAMESPACE } from '../intent.ts';
import { checkServices } from './services.ts';

/** Every key that has been seen in a Secret, and the one that each ApiKey had at a calm. */
export class IssuedKeys {
  readonly #all = new Set<string>();
  readonly #byApiKey = new Map<string, string>();
  /** How often a key was found to be let in, and to be turned away, and how many of a front door's answers were checked. */
  readonly counts = { keysLetIn: 0, keysRefused: 0, doorAnswers: 0 };

  constructor(private readonly world: World) {
    world.store.watchers.add((object, _, gone) => {
      if (!gone && object.data?.OPENAI_API_KEY) this.#all.add(keyIn(world, object));
    });
  }

  check(intent: Intent): void {
    const { world } = this;
    const live = new Map<string, string | undefined>();
    for (const { name, serial, route } of existing(intent.keys)) {
      const key = keyIn(world, { metadata: { name, namespace: NAMESPACE } });
      const first = this.#byApiKey.get(`${name} ${serial}`);
      if (!key || (first ? first !== key : [...this.#byApiKey.values()].includes(key)))
        throw new Finding(
          'wrong key in a Secret',
          `ApiKey ${name} has no key, a second one, or a revoked one.`,
        );
      this.#byApiKey.set(`${name} ${serial}`, key);
      live.set(key, route);
    }
    this.counts.doorAnswers += checkServices(world, live, this.#all);

    for (const route of world.store.filter(
      ({ kind, spec }) => kind === 'ModelRoute' && spec.access === 'Key',
    )) {
      const { name } = route.metadata;
      for (const { cluster, state } of route.status?.endpoints ?? []) {
        const object = world.resourcesOf(route)[`route-${cluster}`];
        // Otherwise the HTTPRoute there is someone else's.
        if (
          state === 'Unknown' ||
          !object?.spec.managementPolicies.some((each: string) => ['*', 'Update'].includes(each))
        )
          continue;
        for (const key of [undefined, ...this.#all]) {
          const opens = key !== undefined && live.has(key) && (live.get(key) ?? name) === name;
          const isLetIn =
            send(connect(world, object), `/${NAMESPACE}/${name}/v1/models`, { key }).status === 200;
          const whose = `${key?.split('_')[0] ?? 'no key'} on ${cluster}`;
          if (isLetIn && !opens) throw new Finding('lets a wrong key in', `Route ${name} takes ${whose}.`);
          if (!isLetIn && opens && state !== 'NotRouted')
            throw new Finding('turns a key away', `Route ${name} says ${state}, and refuses ${whose}.`);
          if (key) this.counts[isLetIn ? 'keysLetIn' : 'keysRefused']++;
        }
      }
    }
  }
}
