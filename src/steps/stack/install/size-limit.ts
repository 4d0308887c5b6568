// Every request holds all that the stack has installed, at several times the size of its manifests. Once a request is too
// large no call succeeds, and so nothing can be removed to make it smaller. A component is therefore installed, or grows,
// only while the stack stays within the limit `stackSize`. What is installed already stays, however large it is.
import { carryForward } from '../../../resources/carry.ts';
import { restorePolicies } from '../../../resources/set-policies.ts';
import { USAGE } from '../../../resources/usage.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { LIMITS } from '../../../util/limits.ts';
import { byText } from '../../../util/text.ts';
import { BUILT_IN } from '../components/built-in.ts';
import type { InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import { isConfigComponent } from './provider-configs.ts';
import { claimAndRelease, composedFor, type RenderedComponent } from './rendered.ts';

/** What a resource counts for besides its own bytes. This stands for its metadata, its status and its Usages. */
const BYTES_PER_RESOURCE = 2048;

const TOO_LARGE = `it would take the stack past the limit of ${LIMITS.stackSize} bytes (stackSize); move manifests into a chart, or switch a component off`;

/** Takes the components in order. One that would grow past the limit fails, and keeps what it has installed. */
export function withinSizeLimit(stack: Stack, components: readonly RenderedComponent[]): RenderedComponent[] {
  const wanted = new Map(
    components.flatMap(({ resources }) =>
      resources.map(({ key, resource }) => [key, sizeOf(ResourceView.of(resource))]),
    ),
  );
  // A stored resource has defaults and annotations besides. They do not count, so that an install that fits also ends.
  const installed = new Map(
    installedResources(stack).map(({ key, resource }) => [
      key,
      Math.min(sizeOf(resource), wanted.get(key) ?? Infinity),
    ]),
  );
  const growthOf = ({ key }: { key: string }): number => (wanted.get(key) ?? 0) - (installed.get(key) ?? 0);

  let total = sum([...installed.values()]);
  return components.map((component) => {
    const growth = sum(component.resources.map(growthOf));
    // An installed chart may always get its claim.
    const release = claimAndRelease(component)?.release;
    const grows = release ? growthOf(release) > 0 : growth > 0;
    const isEssential = BUILT_IN.includes(component.name) || isConfigComponent(component.name);
    if (grows && !isEssential && total + growth > LIMITS.stackSize) return refused(stack, component, wanted);
    total += growth;
    return component;
  });
}

/** True only for a stack that an earlier version installed. The margin covers what a stored resource has besides. */
export function isFarPastSizeLimit(stack: Stack): boolean {
  return sum(installedResources(stack).map(({ resource }) => sizeOf(resource))) > 1.5 * LIMITS.stackSize;
}

function sizeOf(resource: ResourceView): number {
  return BYTES_PER_RESOURCE + resource.composedBytes;
}

function sum(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}

function installedResources({ installed }: Stack): InstalledResource[] {
  return installed.all.filter(({ resource }) => resource.kind !== USAGE.kind);
}

/** The component as it is installed. That includes the resources that its new ones were to replace. */
function refused(
  stack: Stack,
  rendered: RenderedComponent,
  wanted: ReadonlyMap<string, unknown>,
): RenderedComponent {
  const { name, resources, unavailable = { isError: true, message: TOO_LARGE } } = rendered;
  const all = [
    ...resources.flatMap(({ key }) => stack.installed.atKey(key) ?? []),
    ...installedResources(stack).filter(({ key, component }) => component === name && !wanted.has(key)),
  ];
  if (!claimAndRelease(rendered)) all.sort((a, b) => byText(a.key, b.key));
  const carried = all.map(({ key, resource }) =>
    composedFor(stack, name, { key, resource: restorePolicies(carryForward(resource)) }),
  );
  return { ...rendered, resources: carried, unavailable };
}
