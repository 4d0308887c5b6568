// Sends a path exactly as it is written. fetch and OpenAI's client would resolve its dots first.
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/** Follows redirects. `reached` is the path that the stand-in model server got, if the request went that far. */
export async function rawGet(
  host: string,
  path: string,
): Promise<{ status: number; reached?: string; body: string }> {
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    get({ host, path, agent: false }, resolve).on('error', reject),
  );
  const { location, 'x-received-path': reached } = response.headers as Record<string, string | undefined>;
  const body = await text(response);
  return location ? rawGet(host, location) : { status: response.statusCode!, reached, body };
}
