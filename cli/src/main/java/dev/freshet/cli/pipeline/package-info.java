/** SQL and YAML files, and applying them to a warehouse as the operator would in a cluster. */
package dev.freshet.cli.pipeline;
