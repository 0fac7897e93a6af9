/** JSON values, which vectors hold as text: reading them, and what jsonb makes of them. */
package dev.freshet.data.json;
