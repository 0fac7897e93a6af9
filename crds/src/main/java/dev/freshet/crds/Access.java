package dev.freshet.crds;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The users, schemas and grants that resources declare. */
public final class Access {
  private static final String DEFAULT_KEY = "password";

  private Access() {}

  /** What one role may do with a table or a schema. */
  public static final class Grant implements Fields {
    public String to;
    public List<String> privileges;
  }

  /** A SQL user, or a group if it has no password. */
  public static final class User implements Fields {
    public String name;
    public SecretKey passwordSecretRef;
    public boolean administrator;
    public List<String> memberOf;
  }

  /** One value of a Secret. */
  public static final class SecretKey implements Fields {
    public String name;
    public String key;

    public String keyOrDefault() {
      return key == null ? DEFAULT_KEY : key;
    }
  }

  /** A schema to create. */
  public static final class Schema implements Fields {
    public String name;
    public String owner;
    public List<Grant> grants;
  }

  /**
   * A Warehouse's users, schemas and foreign servers, as the warehouse takes them. It holds the
   * passwords, so it must never be logged. A user whose password is not found cannot log in.
   */
  public static String toJson(WarehouseSpec spec, Function<SecretKey, Optional<String>> passwords) {
    ObjectNode json = Serialization.jsonMapper().createObjectNode();
    for (User user : Objects.requireNonNullElse(spec.users, List.<User>of())) {
      ObjectNode entry = Serialization.jsonMapper().valueToTree(user);
      // A Secret that was made from a file often ends in a line break, which no one can type.
      Optional.ofNullable(user.passwordSecretRef)
          .flatMap(passwords)
          .ifPresent(password -> entry.put("password", password.replaceFirst("\\r?\\n\\z", "")));
      json.withArray("users").add(entry);
    }
    Stream.ofNullable(spec.foreignServers)
        .flatMap(List::stream)
        .forEach(server -> json.withArray("foreignServers").add(server.toJson()));
    return json.set("schemas", Serialization.jsonMapper().valueToTree(spec.schemas)).toString();
  }

  /** A table's owner and grants, as the warehouse takes them. Either may be null. */
  public static String toJson(String owner, List<Grant> grants) {
    return Serialization.jsonMapper()
        .createObjectNode()
        .put("owner", owner)
        .set("grants", Serialization.jsonMapper().valueToTree(grants))
        .toString();
  }
}
