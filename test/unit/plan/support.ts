import { gateways, World } from '../../../testkit/model/index.ts';
import { planOf } from '../../../testkit/search/plan.ts';

/** A World in which these have been applied, and have come to rest. */
export async function installed(
  resources: object[],
  setUp: (world: World) => unknown = () => {},
): Promise<World> {
  const world = new World();
  world.providers.gateway = gateways.serving('203.0.113.10');
  setUp(world);
  for (const each of resources) world.apply(each);
  await world.settle();
  await world.settle(60);
  return world;
}

export function reportOf(...args: Parameters<typeof planOf>) {
  const result = planOf(...args);
  if (!result.ok) throw new Error(result.error.join('\n'));
  return result.value;
}

export function problemsOf(...args: Parameters<typeof planOf>): string[] {
  const result = planOf(...args);
  return result.ok ? [] : result.error;
}

/** What a plan does on the workload clusters, such as `delete Gateway inference-gateway`. */
export const onClusters = (...args: Parameters<typeof planOf>): string[] =>
  reportOf(...args)
    .xrs.flatMap(({ changes }) => changes)
    .filter(({ cluster }) => cluster !== undefined)
    .map(({ action, kind, name }) => `${action} ${kind} ${name}`);

export const composition = (name: string, { apiVersion, kind }: any, pipeline: object[]) => ({
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'Composition',
  metadata: { name },
  spec: { compositeTypeRef: { apiVersion, kind }, mode: 'Pipeline', pipeline },
});

export const ours = (input: object) => ({ step: 'ours', functionRef: { name: 'acme-fn' }, input });
export const theirs = (name: string) => ({ step: 'theirs', functionRef: { name } });
