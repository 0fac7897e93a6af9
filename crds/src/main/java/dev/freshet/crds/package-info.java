/**
 * The custom resources, as plain data that mirrors the definitions in {@code crds/manifests}. Those
 * hold every field's description, default and bounds. A resource that came from the API server or
 * from {@link dev.freshet.crds.manifest.Manifests} has had them applied, so only fields that are
 * optional and have no default can be null.
 */
package dev.freshet.crds;
