import { createServer, type ServerResponse } from 'node:http';
import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client';
import { listen } from './listen.ts';
import type { Address } from './options.ts';

/** No label's value is taken from a request, so the number of series does not grow with the fleet. */
export interface CallLabels {
  readonly step: string;
  readonly reason: string;
  readonly outcome: 'success' | 'fatal' | 'error' | 'malformed' | 'cancelled';
}

export class Metrics {
  private readonly registry = new Registry();

  private readonly calls = new Counter({
    name: 'function_serving_stack_calls_total',
    help: 'RunFunction calls, by step, by the reason of its first condition, and by outcome.',
    labelNames: ['step', 'reason', 'outcome'],
    registers: [this.registry],
  });

  private readonly duration = new Histogram({
    name: 'function_serving_stack_call_duration_seconds',
    help: 'Time from a complete request to its encoded response.',
    labelNames: ['step'],
    buckets: [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1],
    registers: [this.registry],
  });

  private readonly refusals = new Counter({
    name: 'function_serving_stack_refused_connections_total',
    help: 'Connections that were refused during or after the TLS handshake, by cause.',
    labelNames: ['cause'],
    registers: [this.registry],
  });

  countRefusals(cause: string, count: number): void {
    this.refusals.inc({ cause }, count);
  }

  record(labels: CallLabels, seconds: number): void {
    this.calls.inc(labels);
    this.duration.observe({ step: labels.step }, seconds);
  }

  /** Serves /metrics until the process exits, also while it drains. Resolves to the bound address. */
  listen(address: Address): Promise<string> {
    // At its default precision, the event loop monitor wakes an idle process a hundred times a second.
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    const server = createServer((request, response) => {
      if (request.url?.split('?')[0] === '/metrics') void this.scrape(response);
      else response.writeHead(404).end();
    });
    return listen(server, address);
  }

  private async scrape(response: ServerResponse): Promise<void> {
    try {
      const body = await this.registry.metrics();
      response.writeHead(200, { 'content-type': this.registry.contentType }).end(body);
    } catch {
      response.writeHead(500).end();
    }
  }
}
