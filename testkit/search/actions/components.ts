// What the author of the Composition does.
import { type Composition, ITEMS, listed, WORKLOADS } from '../intent.ts';
import type { Random } from '../random.ts';
import type { Action, Actions } from './action.ts';

function editing(weight: number, change: (composition: Composition, random: Random) => string): Action {
  return {
    weight,
    play(run, random) {
      let said = '';
      run.edit(({ composition }) => (said = change(composition, random)));
      return said;
    },
  };
}

const withManifests = ({ components }: Composition) => components.filter(({ chart }) => !chart);
const anyChart = ({ components }: Composition, random: Random) =>
  random.pick(components.filter(({ chart }) => chart));

function takeOut(composition: Composition, item: string): void {
  for (const each of composition.components) each.items = each.items.filter((other) => other !== item);
}

export const COMPONENT_ACTIONS: Actions = {
  'rename-component': editing(4, (composition, random) => {
    const component = random.pick(listed(composition));
    const { id, name } = component;
    component.name = random.other([id, `${id}-new`, `new-${id}`], name);
    return `rename component ${name} to ${component.name}`;
  }),

  'move-chart': editing(2, (composition, random) => {
    const { name, chart } = anyChart(composition, random);
    chart!.namespace = random.other(['cache', 'system'], chart!.namespace);
    return `set the namespace of chart ${name} to ${chart!.namespace}`;
  }),

  'upgrade-chart': editing(1, (composition, random) => {
    const { name, chart } = anyChart(composition, random);
    chart!.version = `${Number.parseInt(chart!.version) + 1}.0.0`;
    return `upgrade chart ${name} to ${chart!.version}`;
  }),

  'place-manifest': editing(3, (composition, random) => {
    const [item, component] = [random.pick(ITEMS), random.pick(withManifests(composition))];
    takeOut(composition, item);
    component.items.splice(random.below(component.items.length + 1), 0, item);
    return `put ${item} in component ${component.name}, which now has ${component.items.join(', ')}`;
  }),

  'remove-manifest': editing(2, (composition, random) => {
    const item = random.pick(composition.components.flatMap(({ items }) => items));
    takeOut(composition, item);
    return `remove ${item} from the Composition`;
  }),

  'edit-manifest': editing(1, (composition) => {
    composition.value = String(Number(composition.value) + 1);
    return `set the value in the ConfigMaps' manifests to ${composition.value}`;
  }),

  'stray-namespace': editing(1, (composition) => {
    composition.strayNamespace = !composition.strayNamespace;
    return `${composition.strayNamespace ? 'add' : 'remove'} the ClusterRole's stray namespace`;
  }),

  'manifests-from': editing(1, (composition, random) => {
    const component = random.pick(withManifests(composition));
    component.inConfigMap = !component.inConfigMap;
    return `move the manifests of ${component.name} ${component.inConfigMap ? 'into' : 'out of'} a ConfigMap`;
  }),

  // This may turn a dependency round. A cycle is one more typo.
  'depends-on': editing(2, (composition, random) => {
    const user = random.pick(listed(composition));
    const used = random.other(listed(composition), user);
    const had = user.dependsOn.includes(used.id);
    user.dependsOn = had ? user.dependsOn.filter((id) => id !== used.id) : [...user.dependsOn, used.id];
    used.dependsOn = used.dependsOn.filter((id) => id !== user.id);
    return `${user.name} ${had ? 'no longer' : 'now'} depends on ${used.name}`;
  }),

  'default-config': editing(1, (composition, random) => {
    composition.defaultConfig = random.other(WORKLOADS, composition.defaultConfig);
    return `set the default providerConfigRef to ${composition.defaultConfig}`;
  }),

  'composition-typo': editing(1, (composition, random) => {
    composition.typo = composition.typo ? undefined : random.pick(['field', 'dependsOn', 'YAML'] as const);
    return composition.typo
      ? `make a typo in the Composition's ${composition.typo}`
      : "mend the Composition's typo";
  }),
};
