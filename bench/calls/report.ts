import { availableParallelism, cpus, loadavg } from 'node:os';

export function printMachine(): void {
  const load = loadavg().map((each) => each.toFixed(2));
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`\n${machine}, Node ${process.version}, load average ${load.join(' ')}`);
}

export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const lines = [Object.keys(rows[0]!), ...rows.map((row) => Object.values(row).map(String))];
  const width = (column: number) => Math.max(...lines.map((line) => line[column]!.length));
  console.log(`\n${title}`);
  for (const line of lines) {
    const cells = line.map((cell, at) => (at === 0 ? cell.padEnd(width(at)) : cell.padStart(width(at))));
    console.log(`  ${cells.join('   ')}`);
  }
}

/** Prints each figure beside the most that it may be. One that is over fails the command. */
export function printTargets(targets: [name: string, figure: number, most: number][]): void {
  const rows = targets.map(([target, figure, most]) => ({
    target,
    measured: Number(figure.toFixed(2)),
    'at most': Number(most.toFixed(2)),
    result: figure <= most ? 'pass' : 'FAIL',
  }));
  printTable('Targets', rows);
  if (rows.some(({ result }) => result !== 'pass')) process.exitCode = 1;
}

export const kilobytes = (bytes: number) => `${Math.round(bytes / 1000).toLocaleString('en')} KB`;
