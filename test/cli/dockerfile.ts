// Follows the Dockerfile without Docker: its COPY and RUN lines run on this machine, with no base image.
import { cpSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { run, tool } from '../../testkit/examples/tools.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';

export interface Image {
  /** The files that the last stage adds to its base. */
  root: string;
  user?: string;
  /** As NAME=value. */
  env?: string[];
  entrypoint?: string[];
}

const lines = (file: string) =>
  readFileSync(projectFile(file), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'));

/** .dockerignore is `*` and then its exceptions. */
function fromContext(source: string): string {
  if (lines('.dockerignore').includes(`!${source}`)) return projectFile(source);
  throw new Error(`.dockerignore keeps ${source} out of the build.`);
}

export async function followDockerfile(dir: string): Promise<Image> {
  let image: Image = { root: dir };
  let workdir = '/';
  const inside = (path: string) => join(image.root, path.startsWith('/') ? '' : workdir, path);

  for (const line of lines('Dockerfile')) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'FROM') {
      image = { root: join(dir, / AS (\w+)$/.exec(line)?.[1] ?? 'final') };
      workdir = '/';
    } else if (instruction === 'WORKDIR') {
      workdir = words[0];
      mkdirSync(inside(workdir), { recursive: true });
    } else if (instruction === 'COPY') {
      const stage = /--from=(\w+)/.exec(line)?.[1];
      const target = words.at(-1)!;
      for (const source of words.slice(stage ? 1 : 0, -1)) {
        const from = stage ? join(dir, stage, source) : fromContext(source);
        const intoFolder = target.endsWith('/') && statSync(from).isFile();
        cpSync(from, join(inside(target), intoFolder ? basename(source) : ''), { recursive: true });
      }
    } else if (instruction === 'RUN') await run('sh', ['-c', words.join(' ')], inside('.'));
    else if (instruction === 'USER') image.user = words[0];
    else if (instruction === 'ENV') image.env = words;
    else if (instruction === 'ENTRYPOINT') image.entrypoint = JSON.parse(words.join(' '));
    else if (instruction !== 'EXPOSE') throw new Error(`Cannot follow this line of the Dockerfile: ${line}`);
  }
  return image;
}

/** Writes an image tarball for each architecture. crane edits an image only in a registry, hence `scratch`. */
export async function saveImage(image: Image, scratch: string, architectures: string[]): Promise<string[]> {
  const crane = tool('crane', 'kubernetes');
  const layer = `${image.root}.layer.tar`;
  await run('tar', ['-cf', layer, '-C', image.root, '.']);
  await run(crane, ['append', '--new_layer', layer, '--new_tag', scratch]);
  const config = [
    `--user=${image.user ?? ''}`,
    `--entrypoint=${image.entrypoint?.join(',') ?? ''}`,
    ...(image.env ?? []).map((pair) => `--env=${pair}`),
  ];
  return Promise.all(
    architectures.map(async (architecture) => {
      const tarball = join(image.root, '..', `${architecture}.tar`);
      await run(crane, [
        'mutate',
        scratch,
        ...config,
        `--set-platform=linux/${architecture}`,
        `--output=${tarball}`,
      ]);
      return tarball;
    }),
  );
}
