// NDI's runtime for one process: what its one sender is given comes out of its receiver. As the real one does for a
// receiver that asks for it, it turns a picture with alpha into RGBA, though only in shades of gray.

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct { const char *name, *address; } source;
typedef struct { source from; int color_format, bandwidth; bool allows_fields; const char *name; } receiver_settings;
typedef struct { bool program, preview; } tally;
typedef struct {
    int width, height;
    char four_cc[4];
    int num, den;
    float aspect;
    int scan;
    int64_t timecode;
    uint8_t *data;
    int stride;
    const char *metadata;
    int64_t timestamp;
} video;
typedef struct {
    int rate, channels, samples;
    int64_t timecode;
    float *data;
    int stride;
    const char *metadata;
    int64_t timestamp;
} audio;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char name[100];
static source listed = {name, "127.0.0.1:5961"};
static _Atomic int senders, receivers;
static tally lamps;
static video picture;
static audio sound;

bool NDIlib_initialize(void) { return true; }
void *NDIlib_find_create_v2(void *settings) { return &listed; }
source *NDIlib_find_get_current_sources(void *finder, uint32_t *count) { return *count = senders, &listed; }

void *NDIlib_send_create(const char **own) { return snprintf(name, sizeof name, "FAKE (%s)", *own), senders++, name; }
void NDIlib_send_destroy(void *sender) { senders--; }
int NDIlib_send_get_no_connections(void *sender, uint32_t ms) { return receivers; }
bool NDIlib_send_get_tally(void *sender, tally *to, uint32_t ms) { return *to = lamps, true; }

void NDIlib_send_send_video_v2(void *sender, const video *frame) {
    int pixels = frame->width * frame->height;
    video copy = *frame;
    copy.timestamp = frame->timecode;
    copy.data = memcpy(malloc(4 * pixels), frame->data, 2 * pixels);
    if (!memcmp(frame->four_cc, "UYVA", 4)) {
        memcpy(copy.four_cc, "RGBA", 4);
        copy.stride = 4 * frame->width;
        for (int at = 0; at < pixels; at++) {
            memset(copy.data + 4 * at, (frame->data[2 * at + 1] - 16) * 255 / 219, 3);
            copy.data[4 * at + 3] = frame->data[2 * pixels + at];
        }
    }
    pthread_mutex_lock(&lock);
    free(picture.data);
    picture = copy;
    pthread_mutex_unlock(&lock);
}

void NDIlib_send_send_audio_v2(void *sender, const audio *frame) {
    pthread_mutex_lock(&lock);
    free(sound.data);
    sound = *frame;
    sound.timestamp = frame->timecode;
    sound.data = memcpy(malloc(frame->channels * frame->stride), frame->data, frame->channels * frame->stride);
    pthread_mutex_unlock(&lock);
}

void *NDIlib_recv_create_v3(const receiver_settings *settings) {
    return settings->color_format == 3 && !strcmp(settings->from.name, name) ? receivers++, name : NULL;
}
void NDIlib_recv_destroy(void *receiver) { receivers--; }
bool NDIlib_recv_set_tally(void *receiver, const tally *from) { return lamps = *from, true; }
void NDIlib_recv_free_video_v2(void *receiver, video *frame) { free(frame->data); }
void NDIlib_recv_free_audio_v2(void *receiver, audio *frame) { free(frame->data); }

int NDIlib_recv_capture_v2(void *receiver, video *to_picture, audio *to_sound, void *metadata, uint32_t ms) {
    int kind = 0;
    pthread_mutex_lock(&lock);
    if (sound.data) *to_sound = sound, sound.data = NULL, kind = 2;
    else if (picture.data) *to_picture = picture, picture.data = NULL, kind = 1;
    pthread_mutex_unlock(&lock);
    if (!kind) usleep(2000);
    return kind;
}
