// The stand-in for function-patch-and-transform, as a server of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ServerCredentials } from '@grpc/grpc-js';
import { serverOf, STAND_INS } from '../../../testkit/examples/stand-ins.ts';

const [address, , serverDir, clientDir] = process.argv.slice(2);
const [key, cert] = ['tls.key', 'tls.crt'].map((file) => readFileSync(join(serverDir, file)));
// OpenSSL takes Crossplane's certificates for self-signed, so the client's own is the one to trust.
const trusted = readFileSync(join(clientDir, 'tls.crt'));
const mutualTls = ServerCredentials.createSsl(trusted, [{ private_key: key, cert_chain: cert }], true);
serverOf(STAND_INS['function-patch-and-transform']).bindAsync(address, mutualTls, (error) => {
  if (error) throw error;
});
