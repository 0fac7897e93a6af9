package dev.freshet.crds;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** The wanted state of a {@link Warehouse}. */
public final class WarehouseSpec implements Fields {
  public Storage storage;

  @JsonProperty("import")
  public Import imports;

  public String timeZone;
  public List<Access.User> users;
  public List<Access.Schema> schemas;
  public Clients clients;
  public List<String> allowedSecrets;
  public List<ForeignServerSpec> foreignServers;
  public List<String> foreignSecrets;
  public Serverless serverless;
  public PodSettings pod;
  public List<String> allowedServiceAccounts;

  /** Where the tables are kept. */
  public static final class Storage implements Fields {
    public ClaimTemplate volumeClaimTemplate;
    public Claim persistentVolumeClaim;
  }

  /** A claim for the operator to create. */
  public static final class ClaimTemplate implements Fields {
    public String size;
    public String storageClassName;
    public String accessMode;
  }

  /** A claim that exists already. */
  public static final class Claim implements Fields {
    public String claimName;
  }

  /** The volume that files are read from. */
  public static final class Import implements Fields {
    public ConfigMapFiles configMap;
    public Claim persistentVolumeClaim;
  }

  /** A ConfigMap whose keys are files. */
  public static final class ConfigMapFiles implements Fields {
    public String name;
    public List<Item> items;
  }

  /** The place of one key in the volume. */
  public static final class Item implements Fields {
    public String key;
    public String path;
  }

  /** How the server secures and limits its SQL clients. */
  public static final class Clients implements Fields {
    public String tlsSecretName;
    public int maxConnections;
    public String maxQueryTime;
  }

  /** The Jobs that refresh dynamic tables. */
  public static final class Serverless implements Fields {
    public boolean enabled;
    public int maxPods;
    public String maxMemory;
  }
}
