// gRPC reflection lets a tool such as grpcurl call the function without a copy of its .proto files.
import { readFileSync } from 'node:fs';
import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema, FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import type { Server } from '@grpc/grpc-js';
import { ReflectionService } from '@grpc/reflection';

/** scripts/build.ts compiles the .proto files of our services into this file, beside the bundle. */
const DESCRIPTORS = new URL('services.binpb', import.meta.url);

export function addReflection(server: Server): void {
  const { file } = fromBinary(FileDescriptorSetSchema, readFileSync(DESCRIPTORS));
  const fileDescriptorProtos = file.map((each) => Buffer.from(toBinary(FileDescriptorProtoSchema, each)));
  // ReflectionService takes a package definition, of which it reads only `fileDescriptorProtos`.
  const format = 'Protocol Buffer 3 EnumDescriptorProto';
  new ReflectionService({ services: { format, type: {}, fileDescriptorProtos } }).addToServer(server);
}
