#define PLACE "beside the file"
