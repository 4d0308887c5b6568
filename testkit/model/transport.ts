import type { RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { handle } from '../../src/protocol/handle.ts';
import { decodeResponse, encodeRequest } from '../support/server.ts';

/** Answers a request in protobuf's JSON form. */
export type Transport = (request: any, now: number) => RunFunctionResponse | Promise<RunFunctionResponse>;

/** The function without its server: the real codec and the real steps, on a clock of the caller's. */
export function inProcess(request: any, now: number): RunFunctionResponse {
  const { bytes, defect } = handle(encodeRequest(request), now);
  if (defect) throw defect;
  return decodeResponse(bytes);
}
