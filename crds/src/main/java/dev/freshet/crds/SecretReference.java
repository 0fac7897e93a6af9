package dev.freshet.crds;

/** A Secret in the resource's namespace. */
public final class SecretReference implements Fields {
  public String name;
}
