import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { run, tool } from '../../testkit/examples/tools.ts';
import { readManifests, shippedConfiguration } from '../../testkit/plane/configuration.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';
import { followDockerfile, saveImage } from './dockerfile.ts';
import { CLUSTER_RESOURCES, serveOneRequest, startRegistry } from './processes.ts';

const dir = mkdtempSync(join(tmpdir(), 'packages-'));
const crane = (...args: string[]) => run(tool('crane', 'kubernetes'), args);
const path = `PATH=${[join(dir, 'bin'), dirname(tool('crossplane')), process.env.PATH].join(delimiter)}`;
const npmRunPackage = (...args: string[]) =>
  run('env', [path, 'npm', 'run', '-s', 'package', '--', `--out=${dir}/out`, ...args], projectFile(''));

let registry: Awaited<ReturnType<typeof startRegistry>>;
const repository = () => `${registry.address}/acme/ml_platform`;
const reference = (name: string) => `${repository()}/${name}:v1.2.3`;

beforeAll(async () => {
  // The function's user must be able to reach its files.
  chmodSync(dir, 0o755);
  registry = await startRegistry();
  const images = await saveImage(await followDockerfile(dir), `${registry.address}/scratch`, [
    'amd64',
    'arm64',
  ]);
  const flags = images.map((image) => `--image=${image}`);
  await npmRunPackage(`--repository=${repository()}`, '--tag=v1.2.3', '--push', ...flags);
}, 600_000);

afterAll(async () => {
  await registry?.stop();
  rmSync(dir, { recursive: true });
});

/** Pulls a package back from the registry, and unpacks it. */
async function pull(name: string, architecture = 'amd64') {
  const root = mkdtempSync(join(dir, 'pulled-'));
  const platform = `--platform=linux/${architecture}`;
  await crane('export', platform, reference(name), `${root}.tar`);
  await run('tar', ['-xf', `${root}.tar`, '-C', root]);
  chmodSync(root, 0o755);
  const documents = parseAllDocuments(readFileSync(join(root, 'package.yaml'), 'utf8'));
  const [meta, ...objects] = documents.map((document) => document.toJS()).filter(Boolean);
  return { root, meta, objects, image: JSON.parse(await crane('config', platform, reference(name))) };
}

const specsByName = (objects: any[]) =>
  Object.fromEntries(objects.map(({ kind, metadata, spec }) => [`${kind}/${metadata.name}`, spec]));

test.each(['amd64', 'arm64'])(
  'the Function for %s holds the Input CRDs and the bundle',
  async (architecture) => {
    const { root, meta, objects, image } = await pull('function-serving-stack', architecture);
    expect(image).toMatchObject({ os: 'linux', architecture });
    expect(meta).toMatchObject({ kind: 'Function', spec: { capabilities: ['composition'] } });
    const inputs = readdirSync(projectFile('package/input')).flatMap((file) =>
      readManifests(`package/input/${file}`),
    );
    expect(objects.map(({ spec }) => spec.names.kind).sort()).toEqual([
      'ApiKey',
      'Cluster',
      'ClusterSet',
      'Gate',
      'Pool',
      'Route',
      'Service',
      'Stack',
    ]);
    expect(specsByName(objects)).toEqual(specsByName(inputs));
    expect(readdirSync(root).sort()).toEqual(['app', 'package.yaml']);
    expect(readdirSync(join(root, 'app')).sort()).toEqual([
      'LICENSE',
      'THIRD_PARTY_NOTICES',
      'configuration.yaml',
      'gateway.lua',
      'main.js',
      'package.json',
      'proto',
    ]);
  },
);

test('the Configuration depends on that Function, and calls it by the name that Crossplane gives it', async () => {
  const { meta, objects } = await pull('configuration-serving-stack');
  expect(meta.kind).toBe('Configuration');
  expect(meta.spec.dependsOn).toEqual([
    {
      apiVersion: 'pkg.crossplane.io/v1',
      kind: 'Function',
      package: `${repository()}/function-serving-stack`,
      version: 'v1.2.3',
    },
  ]);
  const expected = shippedConfiguration();
  for (const step of expected.flatMap(({ spec }) => spec.pipeline ?? [])) {
    step.functionRef.name = 'acme-mlplatform-function-serving-stack';
  }
  expect(specsByName(objects)).toEqual(specsByName(expected));
});

test('the entrypoint serves a request from the pulled files alone, and not as root', async () => {
  const { root, image } = await pull('function-serving-stack');
  const [uid, gid] = image.config.User.split(':').map(Number);
  expect(uid).toBeGreaterThan(0);

  // This machine's Node stands in for the base image, at the path where that has its own.
  mkdirSync(join(root, 'nodejs/bin'), { recursive: true });
  cpSync(process.execPath, join(root, 'nodejs/bin/node'), { dereference: true });
  const entrypoint = image.config.Entrypoint.map((word: string) => word.replace(/^\//, `${root}/`));
  // Only root can become the image's user.
  const user = process.getuid?.() === 0 ? { uid, gid } : { uid: process.getuid?.() };
  const env = Object.fromEntries(image.config.Env.map((pair: string) => pair.split('=')));
  const served = await serveOneRequest(entrypoint, { ...user, cwd: root, env });
  expect(served).toEqual({ uid: user.uid, composed: CLUSTER_RESOURCES });
});

test("with no --image, Docker's default driver builds one image for each architecture", async () => {
  const store = join(dir, 'docker');
  mkdirSync(store);
  mkdirSync(join(dir, 'bin'));
  const docker = `#!/bin/sh\nIMAGES=${dir} STORE=${store} exec ${projectFile('test/cli/docker.sh')} "$@"\n`;
  writeFileSync(join(dir, 'bin/docker'), docker, { mode: 0o755 });
  await npmRunPackage('--repository=localhost/acme', `--out=${dir}/from-docker`);
  expect(readdirSync(join(dir, 'from-docker')).sort()).toEqual([
    'configuration-serving-stack.xpkg',
    'function-serving-stack-amd64.xpkg',
    'function-serving-stack-arm64.xpkg',
  ]);
  for (const architecture of ['amd64', 'arm64']) {
    const file = join(dir, `from-docker/function-serving-stack-${architecture}.xpkg`);
    const [{ Config }] = JSON.parse(await run('tar', ['-xOf', file, 'manifest.json']));
    expect(JSON.parse(await run('tar', ['-xOf', file, Config]))).toMatchObject({ architecture });
  }
  expect(readdirSync(store)).toEqual([]);
});

test.each([
  [[], '--repository takes a registry and a path'],
  [['--repository=acme/tools'], '--repository takes a registry and a path'],
  [['--repository=localhost/acme', '--tag=latest'], '--tag takes a version such as v1.2.3, not "latest"'],
  [['--repository=localhost/acme', '--image=a/image.tar', '--image=b/image.tar'], 'a file name of its own'],
  [['--repository=localhost/acme', '--image=missing.tar'], 'missing.tar'],
])('%j is refused', async (args, message) => {
  await expect(npmRunPackage(...args)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

test.each(readdirSync(projectFile('.github/workflows')))('actionlint accepts %s', async (file) => {
  const workflow = projectFile(`.github/workflows/${file}`);
  await expect(run(tool('actionlint', 'kubernetes'), [workflow])).resolves.toBe('');
});
