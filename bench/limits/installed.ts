// The worst observed states that are known, for the Stack step.
import { ANNOTATION } from '../../src/function/names.ts';
import { OBJECT } from '../../src/resources/object.ts';
import { RELEASE } from '../../src/resources/release.ts';
import { usageOf } from '../../src/resources/usage.ts';
import { chart, configMap, inProcess, input, manifest } from '../../testkit/model/index.ts';
import { encodeRequest } from '../../testkit/support/server.ts';
import { install, reconciled } from '../requests/install.ts';
import { type Case, componentsOf, mapOf, stackRequest, times } from './case.ts';
import { costlyQueries, costlyTexts } from './inputs.ts';

const ownedBy = (component: string, name = 'x') => ({
  name,
  annotations: { [ANNOTATION.component]: component },
});
const holding = (held: object, metadata: object = {}) => ({
  ...OBJECT,
  metadata,
  spec: { forProvider: { manifest: held } },
});
const namespaced = (namespace: string) => ({
  ...holding(manifest('Secret', 'same', namespace), ownedBy('c0', namespace)),
  status: { atProvider: { manifest: manifest('Secret', 'same', namespace) } },
});

const ofBytes = (index: number) => configMap(`m${index}`, { a: 'x'.repeat(350) });
let largest: ReturnType<typeof install> | undefined;
const largestStack = () =>
  (largest ??= install(inProcess, { input: input('Stack', { components: componentsOf(2040, ofBytes) }) }));

async function largestWith(more: object[]): Promise<Buffer> {
  const components = [...componentsOf(1792, ofBytes), ...more];
  return encodeRequest({ ...(await largestStack()).request, input: input('Stack', { components }) });
}

/** Errors on which a redacting pattern could go back and forth. */
export const AWKWARD_ERRORS = ['://', 'token\\', 'token":"\\', 'tcp a'].map((part) =>
  part.repeat(1600).slice(0, 1600),
);
export const failing = (message: string) => ({
  status: { conditions: [{ type: 'Synced', status: 'False', message }] },
});

export const INSTALLED_CASES: Case[] = [
  {
    title: '2,040 manifests of 450 bytes, once all that fits is installed',
    answer: /stackSize/,
    build: async () => encodeRequest((await largestStack()).request),
  },
  {
    title: 'The same, with 200,000 YAML tokens to parse',
    answer: /stackSize/,
    build: () => largestWith(costlyTexts()),
  },
  {
    title: 'The same, with 64 KiB of queries and the 85,000 YAML tokens that they leave',
    answer: /stackSize/,
    build: () => largestWith([...costlyTexts(0, 85_000), ...costlyQueries()]),
  },
  {
    title: 'All of those manifests being removed',
    answer: /Removing: c0/,
    build: async () => encodeRequest({ ...(await largestStack()).request, input: input('Stack') }),
  },
  {
    title: '2,040 manifests of one name, each moved to another namespace',
    answer: /stackSize/,
    build: () =>
      stackRequest(
        { components: componentsOf(2040, (index) => manifest('Secret', 'same', `new${index}`)) },
        { observed: mapOf(2040, (index) => namespaced(`old${index}`)) },
      ),
  },
  {
    title: '256 charts beside 15,000 Releases of others',
    answer: /WaitingForComponents|ComponentFailed/,
    build() {
      const spec = { providerConfigRef: { name: 'a' } };
      const release = (index: number) => ({
        ...RELEASE,
        metadata: { annotations: { [ANNOTATION.externalName]: `r${index}` } },
        spec,
      });
      return stackRequest(
        { components: times(256, (index) => chart(`c${index}`)) },
        { spec: { ...spec, secrets: undefined }, observed: mapOf(15_000, release) },
      );
    },
  },
  {
    title: "2,040 manifests beside 15,000 of others' namespaces",
    answer: /WaitingForComponents|ComponentFailed/,
    build: () =>
      stackRequest(
        { components: componentsOf(2040) },
        { observed: mapOf(15_000, (index) => holding(manifest('Namespace', `n${index}`))) },
      ),
  },
  {
    title: '38,000 empty resources, 256 patterns in keep, and 256 missing ConfigMaps',
    answer: /WaitingForComponents/,
    build: () =>
      stackRequest(
        {
          keep: times(256, (index) => `other${index}*`),
          components: times(256, (index) => ({
            name: `c${index}`,
            manifestsFrom: { configMapRef: { name: 'a' } },
          })),
        },
        { observed: mapOf(38_000, () => ({})) },
      ),
  },
  {
    title: 'The same, with the 256 components switched off',
    answer: /WaitingForComponents/,
    build: () =>
      stackRequest(
        {
          keep: times(256, (index) => `other${index}*`),
          components: times(256, (index) => ({
            name: `c${index}`,
            enabled: false,
            manifests: [manifest('Secret', 'a')],
          })),
        },
        { observed: mapOf(38_000, () => ({})) },
      ),
  },
  {
    title: '4,000 old Usages, among 256 components that each depend on all before them',
    answer: /WaitingForComponents|ComponentFailed/,
    build() {
      const components = times(256, (index) => ({
        name: `c${index}`,
        manifests: [manifest('Secret', `m${index}`)],
        dependsOn: times(index, (other) => `c${other}`),
      }));
      const objects = components.map(({ name, manifests }) => [
        name,
        reconciled(name, holding(manifests[0]!, ownedBy(name, name))),
      ]);
      const end = (index: number) => ({ ...OBJECT, name: `c${index}` });
      const usages = mapOf(4000, (index) => ({
        ...usageOf(end(index % 200), end(255 - Math.floor(index / 200)), false),
        metadata: ownedBy('c255'),
      }));
      return stackRequest({ components }, { observed: { ...Object.fromEntries(objects), ...usages } });
    },
  },
  {
    title: '2,040 Objects, each with an error that is hard to redact',
    answer: /ComponentFailed/,
    build() {
      const components = componentsOf(2040);
      const observed = components.flatMap(({ name, manifests }) =>
        manifests.map((each: any) => [
          `${name}-${each.metadata.name}`,
          { ...holding(each, ownedBy(name)), ...failing(AWKWARD_ERRORS[0]!) },
        ]),
      );
      return stackRequest({ components }, { observed: Object.fromEntries(observed) });
    },
  },
];
