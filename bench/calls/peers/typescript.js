// A function that does nothing, on the stock TypeScript SDK. Usage: typescript.js ADDRESS
import { FunctionRunner, newGrpcServer, startServer, to } from '@crossplane-org/function-sdk-typescript';
import { pino } from 'pino';

const logger = pino();
const runner = new FunctionRunner({ RunFunction: async (request) => to(request) }, logger);
startServer(newGrpcServer(runner, logger), { address: process.argv[2], insecure: true }, logger);
