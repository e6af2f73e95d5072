package org.queriajvm.duckdb.internal.io;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps records to JSON objects and back. They may hold text, whole numbers, booleans, lists, maps
 * and other such records.
 */
final class JsonRecords {
  private record Shape(
      Constructor<?> constructor, List<String> names, List<Type> types, List<Method> accessors) {}

  private static final Map<Class<?>, Shape> SHAPES = new ConcurrentHashMap<>();

  private JsonRecords() {}

  /**
   * Reads the value at the current token. Unknown fields are skipped, and missing ones are null.
   */
  static @Nullable Object read(JsonParser in, Type type) throws IOException {
    if (in.hasToken(JsonToken.VALUE_NULL)) {
      return null;
    }
    if (type == String.class) {
      expect(in, JsonToken.VALUE_STRING);
      return in.getText();
    }
    if (type == long.class || type == Long.class) {
      return in.getLongValue();
    }
    if (type == int.class) {
      return in.getIntValue();
    }
    if (type == boolean.class) {
      return in.getBooleanValue();
    }
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == List.class
          ? readList(in, arguments[0])
          : readMap(in, arguments[0], arguments[1]);
    }
    return readRecord(in, shapeOf((Class<?>) type));
  }

  static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Record) {
      writeRecord(out, value);
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else {
      out.writeObject(value);
    }
  }

  private static List<@Nullable Object> readList(JsonParser in, Type item) throws IOException {
    expect(in, JsonToken.START_ARRAY);
    List<@Nullable Object> list = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      list.add(read(in, item));
    }
    return list;
  }

  private static Map<Object, @Nullable Object> readMap(JsonParser in, Type key, Type value)
      throws IOException {
    expect(in, JsonToken.START_OBJECT);
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      in.nextToken();
      try {
        map.put(key == Long.class ? Long.valueOf(name) : name, read(in, value));
      } catch (NumberFormatException e) {
        throw new JsonParseException(in, "Expected a number as the key", e);
      }
    }
    return map;
  }

  private static Object readRecord(JsonParser in, Shape shape) throws IOException {
    expect(in, JsonToken.START_OBJECT);
    @Nullable Object[] values = new Object[shape.names().size()];
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      in.nextToken();
      int index = shape.names().indexOf(name);
      if (index < 0) {
        in.skipChildren();
      } else {
        values[index] = read(in, shape.types().get(index));
      }
    }
    try {
      return shape.constructor().newInstance(values);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new JsonParseException(in, "The fields do not make a record", e);
    }
  }

  private static void writeRecord(JsonGenerator out, Object value) throws IOException {
    out.writeStartObject();
    for (Method accessor : shapeOf(value.getClass()).accessors()) {
      out.writeFieldName(accessor.getName());
      try {
        write(out, accessor.invoke(value));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Cannot call " + accessor, e);
      }
    }
    out.writeEndObject();
  }

  private static void expect(JsonParser in, JsonToken token) throws JsonParseException {
    if (!in.hasToken(token)) {
      throw new JsonParseException(in, "Expected " + token);
    }
  }

  private static Shape shapeOf(Class<?> type) {
    return SHAPES.computeIfAbsent(type, JsonRecords::inspect);
  }

  private static Shape inspect(Class<?> type) {
    RecordComponent[] components = requireNonNull(type.getRecordComponents(), type.getName());
    Class<?>[] parameters = new Class<?>[components.length];
    List<String> names = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    List<Method> accessors = new ArrayList<>();
    for (RecordComponent component : components) {
      parameters[names.size()] = component.getType();
      names.add(component.getName());
      types.add(component.getGenericType());
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      accessors.add(accessor);
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      constructor.setAccessible(true);
      return new Shape(constructor, names, types, accessors);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("Every record has a canonical constructor", e);
    }
  }
}
