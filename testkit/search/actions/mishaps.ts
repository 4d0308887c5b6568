// What happens that asks for nothing on any workload cluster.
import { manifest, tenantNamespace } from '../../model/index.ts';
import { COMPOSITE_LABEL, IN_USE_LABEL, isDeleting, isPaused, keyOf } from '../../model/objects.ts';
import { usagesOf } from '../../model/usages.ts';
import { targetOf } from '../../model/workload.ts';
import { NAMESPACE, POOLS, ROUTES, WORKLOADS } from '../intent.ts';
import { NOT_NOW } from '../random.ts';
import { isXr } from '../scheduler.ts';
import type { Actions } from './action.ts';

const theirs = (apiVersion: string, kind: string, name: string, namespace: string) => ({
  ...manifest(kind, name, namespace),
  apiVersion,
  spec: { theirs: true },
});

const STRANGERS_OBJECTS = [
  ...POOLS.map((name) => theirs('inference.networking.k8s.io/v1', 'InferencePool', name, NAMESPACE)),
  ...ROUTES.map((name) => theirs('gateway.networking.k8s.io/v1', 'HTTPRoute', name, NAMESPACE)),
  ...['a', 'b'].map((name) => ({ ...manifest('ConfigMap', name, 'apps'), data: { value: 'theirs' } })),
];

function titleOf(object: any): string {
  const owner = object.metadata.labels?.[COMPOSITE_LABEL];
  return keyOf(object)
    ? `${object.kind} ${keyOf(object)} of ${owner}`
    : `${object.kind} ${object.metadata.name}`;
}

export const MISHAPS: Actions = {
  'refused-delete': {
    weight: 6,
    beforeUpgrade: true,
    play({ world }, random) {
      const used = world.store.filter(
        (each) => each.metadata.labels?.[IN_USE_LABEL] && usagesOf(world.store, each).length > 0,
      );
      const stacks = used.filter(isXr);
      const object = random.pick(stacks.length > 0 && random.oneIn(3) ? stacks : used);
      const dryRun = random.oneIn(2);
      world.delete(object, { dryRun });
      return `a Usage refuses ${dryRun ? 'a dry run of ' : ''}the deletion of ${titleOf(object)}`;
    },
  },

  outage: {
    weight: 3,
    beforeUpgrade: true,
    play({ world }, random) {
      const all = WORKLOADS.map((name) => world.clusters.get(name)!);
      const cluster = all.find(({ down }) => down) ?? random.pick(all);
      cluster.down = !cluster.down;
      return `workload cluster ${cluster.name} ${cluster.down ? 'goes down' : 'is back'}`;
    },
  },

  'lose-status': {
    weight: 3,
    beforeUpgrade: true,
    play({ world }, random) {
      const xr = random.pick(world.store.filter(isXr));
      const composed = Object.values(world.resourcesOf(xr)).filter((each) => each.status);
      const lost = random.pick([() => [xr], () => [xr, ...composed], () => [random.pick(composed)]])();
      world.loseStatus(...lost);
      return `status is lost from ${titleOf(lost[0])}${lost.length > 1 ? ' and all that it composes' : ''}`;
    },
  },

  pause: {
    weight: 1,
    play({ world }, random) {
      const xrs = world.store.filter(isXr);
      const xr = xrs.find(isPaused) ?? random.pick(xrs);
      world.pause(xr, !isPaused(xr));
      return `${titleOf(xr)} is ${isPaused(xr) ? 'paused' : 'unpaused'}`;
    },
  },

  stranger: {
    weight: 3,
    play({ world }, random) {
      const cluster = world.clusters.get(random.pick(WORKLOADS))!;
      const served = (object: any) =>
        !object.apiVersion.includes('.k8s.io') ||
        cluster.all().some(({ spec }) => object.apiVersion.startsWith(spec?.group));
      const object = random.pick(
        STRANGERS_OBJECTS.filter((each) => served(each) && !cluster.get(targetOf(each))),
      );
      // An Object that is being deleted deletes whatever has its name, and no function can change that.
      if (world.store.filter(isDeleting).length > 0) throw NOT_NOW;
      const namespace = object.metadata.namespace!;
      cluster.put(
        namespace === NAMESPACE ? tenantNamespace(namespace) : manifest('Namespace', namespace),
        object,
      );
      return `someone else creates ${targetOf(object)} on ${cluster.name}`;
    },
  },

  wait: {
    weight: 1,
    beforeUpgrade: true,
    play({ scheduler }) {
      scheduler.pass(600);
      return 'ten minutes pass';
    },
  },
};
