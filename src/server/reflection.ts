// gRPC reflection lets a tool such as grpcurl call the function without a copy of its .proto files.
import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProto_Type as Type,
  file_google_protobuf_duration,
  file_google_protobuf_struct,
  FileDescriptorProtoSchema,
  type DescriptorProtoSchema,
  type FieldDescriptorProtoSchema,
  type FileDescriptorProto,
} from '@bufbuild/protobuf/wkt';
import type { Server } from '@grpc/grpc-js';
import { ReflectionService } from '@grpc/reflection';
import { FUNCTION_RUNNER, HEALTH, type ProtoFile } from './services.ts';

type MessageInit = MessageInitShape<typeof DescriptorProtoSchema>;
type FieldInit = MessageInitShape<typeof FieldDescriptorProtoSchema>;

const SCALARS = new Map([
  ['string', Type.STRING],
  ['bytes', Type.BYTES],
]);

export function addReflection(server: Server): void {
  const wellKnown = [file_google_protobuf_struct.proto, file_google_protobuf_duration.proto];
  const files = [...wellKnown, describeFile(FUNCTION_RUNNER, wellKnown), describeFile(HEALTH, [])];
  const fileDescriptorProtos = files.map((file) => Buffer.from(toBinary(FileDescriptorProtoSchema, file)));
  // ReflectionService takes a package definition, of which only `fileDescriptorProtos` matters here.
  const definition = {
    format: 'Protocol Buffer 3 EnumDescriptorProto',
    type: {},
    fileDescriptorProtos,
  } as const;
  new ReflectionService({ definition }).addToServer(server);
}

function describeFile(file: ProtoFile, imports: readonly FileDescriptorProto[]): FileDescriptorProto {
  const method = Object.entries(file.methods).map(([name, { takes, returns, streams }]) => ({
    name,
    inputType: qualify(file, takes),
    outputType: qualify(file, returns),
    serverStreaming: streams,
  }));
  return create(FileDescriptorProtoSchema, {
    name: `${file.package.replaceAll('.', '/')}/${file.service}.proto`,
    package: file.package,
    syntax: 'proto3',
    dependency: imports.map(({ name }) => name),
    service: [{ name: file.service, method }],
    messageType: Object.entries(file.messages).map(([name, fields]) => describeMessage(file, name, fields)),
    enumType: Object.entries(file.enums).map(([name, values]) => ({
      name,
      value: values.map((value, number) => ({ name: value, number })),
    })),
  });
}

function describeMessage(file: ProtoFile, name: string, fields: Record<string, string>): MessageInit {
  const nestedType: MessageInit[] = [];
  const field = Object.entries(fields).map(([fieldName, type], index) => {
    if (!type.endsWith('{}')) return describeField(file, fieldName, index + 1, type);
    // A descriptor has no map type. A map `foo` is a list of a nested message, which must be named FooEntry.
    const entry = camelCase(`_${fieldName}_entry`);
    const pair = describeMessage(file, entry, { key: 'string', value: type.slice(0, -2) });
    nestedType.push({ name: entry, field: pair.field, options: { mapEntry: true } });
    return describeField(file, fieldName, index + 1, `${name}.${entry}[]`);
  });
  return { name, field, nestedType };
}

function describeField(file: ProtoFile, name: string, number: number, declared: string): FieldInit {
  const type = declared.replace('[]', '');
  const label = type === declared ? Label.OPTIONAL : Label.REPEATED;
  const scalar = SCALARS.get(type);
  return {
    name,
    jsonName: camelCase(name),
    number,
    label,
    type: scalar ?? (type in file.enums ? Type.ENUM : Type.MESSAGE),
    typeName: scalar ? undefined : qualify(file, type),
  };
}

function qualify(file: ProtoFile, type: string): string {
  return type.startsWith('.') ? type : `.${file.package}.${type}`;
}

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
