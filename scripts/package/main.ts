// Builds the Function and Configuration packages, and pushes them if asked.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { CONFIGURATION, dependencyName, FUNCTION } from './names.ts';
import { HELP, type Options, parseOptions } from './options.ts';
import { ROOT, stageConfiguration, stageFunction } from './stage.ts';

const ARCHITECTURES = ['amd64', 'arm64'];

function run(program: string, args: string[]): void {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit' });
  if (error) throw new Error(`cannot run ${program}; is it on PATH? (${error.message})`);
  if (status !== 0) throw new Error(`${[program, ...args.slice(0, 2)].join(' ')} failed.`);
}

/** Goes through Docker's image store, because buildx's default driver may be unable to write a tarball itself. */
function buildImage(staging: string, architecture: string): string {
  const tarball = join(staging, `${architecture}.tar`);
  const tag = `${FUNCTION}-build:${process.pid}-${architecture}`;
  // An attestation would make the image an index, and a package embeds one plain image.
  const flags = [`--platform=linux/${architecture}`, '--provenance=false', `--tag=${tag}`, '--load'];
  run('docker', ['buildx', 'build', ...flags, ROOT]);
  try {
    run('docker', ['image', 'save', `--output=${tarball}`, tag]);
  } finally {
    run('docker', ['image', 'rm', tag]);
  }
  return tarball;
}

function buildPackage(root: string, file: string, ...flags: string[]): string {
  // The default, ./examples, would take in files that are not meant to be applied.
  const noExamples = `--examples-root=${join(root, 'examples')}`;
  run('crossplane', [
    'xpkg',
    'build',
    `--package-root=${root}`,
    `--package-file=${file}`,
    noExamples,
    ...flags,
  ]);
  console.log(`Built ${file}`);
  return file;
}

function push(files: string[], reference: string): void {
  run('crossplane', ['xpkg', 'push', `--package-files=${files.join(',')}`, reference]);
  console.log(`Pushed ${reference}`);
}

function buildAll(options: Options, staging: string): void {
  const { repository, tag, out } = options;
  const functionRepository = `${repository}/${FUNCTION}`;
  const [functionRoot, configurationRoot] = [join(staging, FUNCTION), join(staging, CONFIGURATION)];
  stageFunction(functionRoot);
  stageConfiguration(configurationRoot, functionRepository, tag);

  const images =
    options.images.length > 0 ? options.images : ARCHITECTURES.map((each) => buildImage(staging, each));
  const fileOf = (image: string): string => join(out, `${FUNCTION}-${basename(image, extname(image))}.xpkg`);
  if (new Set(images.map(fileOf)).size < images.length) {
    throw new Error('each --image needs a file name of its own, as its package is named after it.');
  }

  mkdirSync(out, { recursive: true });
  const functions = images.map((image) =>
    buildPackage(functionRoot, fileOf(image), `--embed-runtime-image-tarball=${image}`),
  );
  const configuration = buildPackage(configurationRoot, join(out, `${CONFIGURATION}.xpkg`));
  console.log(`Its Compositions call the Function ${dependencyName(functionRepository)}`);

  if (!options.push) return;
  // In this order, so that the Configuration never depends on a version that is missing.
  push(functions, `${functionRepository}:${tag}`);
  push([configuration], `${repository}/${CONFIGURATION}:${tag}`);
}

const staging = mkdtempSync(join(tmpdir(), 'xpkg-'));
try {
  const options = parseOptions(process.argv.slice(2));
  if (options === 'help') process.stdout.write(HELP);
  else buildAll(options, staging);
} catch (error) {
  console.error(`package: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
} finally {
  rmSync(staging, { recursive: true });
}
