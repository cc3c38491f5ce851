// The browser's storage. Where that is full or forbidden, what is written lasts as long as the page.
const PREFIX = "weft:";
const unsaved = new Map<string, string>();

export function recall(key: string): string | undefined {
    try {
        return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? undefined;
    } catch {
        return undefined;
    }
}

/** Returns whether it will outlast the page. Without a value, the key is forgotten. */
export function store(key: string, value?: string): boolean {
    unsaved.delete(key);
    try {
        if (value === undefined) localStorage.removeItem(PREFIX + key);
        else localStorage.setItem(PREFIX + key, value);
        return true;
    } catch {
        if (value !== undefined) unsaved.set(key, value);
        return false;
    }
}
