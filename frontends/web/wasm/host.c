// Has a context read its files from JavaScript, which cannot make a C function pointer itself.
#include <weft/weft.h>

__attribute__((import_module("weft"), import_name("readFile"))) weft_read_callback read_host_file;

__attribute__((export_name("use_host_files"))) void use_host_files(weft_context *context);

void use_host_files(weft_context *context) {
    weft_context_set_reader(context, read_host_file, NULL);
}
